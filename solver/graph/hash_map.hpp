#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <memory_resource>

#include "solver/rules/state.hpp"

namespace racetrack {

struct Hash {
    std::size_t operator()(std::uint64_t bits) const {
        bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9;
        return bits ^ bits >> 32;
    }
    std::size_t operator()(const State& state) const {
        return (*this)(pack(state.at) * 0x9E3779B97F4A7C15 + pack(state.velocity) * 0x10001 +
                       pack({state.wait, static_cast<int>(state.stage)}) * 0xD6E8FEB86659FD93);
    }

private:
    static std::uint64_t pack(Vec v) {
        return std::uint64_t{static_cast<std::uint32_t>(v.x)} << 32 |
               static_cast<std::uint32_t>(v.y);
    }
};

/// An open-addressing map with whole keys, whose memory counts against a search's limit.
/// Construct it from a `std::pmr::memory_resource*`.
template <class Key, class Value>
using HashMap = tsl::robin_map<Key, Value, Hash, std::equal_to<>,
                               std::pmr::polymorphic_allocator<std::pair<Key, Value>>>;

}  // namespace racetrack
