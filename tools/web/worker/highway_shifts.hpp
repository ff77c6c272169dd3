// For WebAssembly, Debian 12's Highway cannot shift each 64-bit lane by a count of its own.
#pragma once

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <cstdint>

namespace hwy::HWY_NAMESPACE {

HWY_INLINE Vec128<std::uint64_t> Shl(Vec128<std::uint64_t> words, Vec128<std::uint64_t> counts) {
    using Lanes = std::uint64_t __attribute__((vector_size(16)));
    return {static_cast<__v128_u>(static_cast<Lanes>(words.raw) << static_cast<Lanes>(counts.raw))};
}

HWY_INLINE Vec128<std::uint64_t> Shr(Vec128<std::uint64_t> words, Vec128<std::uint64_t> counts) {
    using Lanes = std::uint64_t __attribute__((vector_size(16)));
    return {static_cast<__v128_u>(static_cast<Lanes>(words.raw) >> static_cast<Lanes>(counts.raw))};
}

}  // namespace hwy::HWY_NAMESPACE
