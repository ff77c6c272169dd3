#include "solver/graph/arena.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <utility>

namespace racetrack {
namespace {

constexpr std::size_t chunk_alignment = 64;
constexpr std::size_t first_chunk = std::size_t{16} << 10;
constexpr std::size_t largest_chunk = std::size_t{2} << 20;

}  // namespace

void Arena::grow(std::size_t bytes) {
    while (chunks_used_ < chunks_.size() && chunks_[chunks_used_].size() < bytes) ++chunks_used_;
    if (chunks_used_ == chunks_.size()) {
        const std::size_t usual =
            chunks_.empty() ? first_chunk : std::min(2 * chunks_.back().size(), largest_chunk);
        const std::size_t size = std::max(usual, bytes);
        chunks_.reserve(std::max(chunks_.capacity(), std::bit_ceil(chunks_.size() + 1)));
        chunks_.emplace_back(static_cast<std::byte*>(upstream_->allocate(size, chunk_alignment)),
                             size);
    }
    const std::span<std::byte> chunk = chunks_[chunks_used_++];
    next_ = chunk.data();
    end_ = next_ + chunk.size();
}

void* Arena::do_allocate(std::size_t bytes, std::size_t alignment) {
    assert(alignment <= chunk_alignment);
    const std::size_t padding = -reinterpret_cast<std::uintptr_t>(next_) & (alignment - 1);
    // Even a request for no bytes must not get null.
    if (next_ == nullptr || static_cast<std::size_t>(end_ - next_) < padding + bytes) {
        grow(bytes);
    } else {
        next_ += padding;
    }
    return std::exchange(next_, next_ + bytes);
}

void Arena::rewind() {
    chunks_used_ = 0;
    next_ = end_ = nullptr;
}

void Arena::release() {
    for (const auto chunk : chunks_)
        upstream_->deallocate(chunk.data(), chunk.size(), chunk_alignment);
    chunks_.clear();
    rewind();
}

}  // namespace racetrack
