#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "solver/track/geometry.hpp"

namespace racetrack {

/// A value for each block of velocities, made when first asked for. Safe to share between threads.
template <class T>
class BlockCache {
public:
    explicit BlockCache(const Box& blocks) : blocks_(blocks), slots_(blocks.area()) {}
    BlockCache(const BlockCache&) = delete;
    BlockCache& operator=(const BlockCache&) = delete;
    ~BlockCache() {
        for (const auto& known : slots_) delete known.load(std::memory_order_relaxed);
    }

    const Box& blocks() const { return blocks_; }

    /// Null if there is none yet.
    const T* find(Vec block) const { return slot(block).load(std::memory_order_acquire); }
    /// If another thread came first, its value stands.
    const T& keep(Vec block, T value) const {
        auto made = std::make_unique<T>(std::move(value));
        const T* rival = nullptr;
        return slot(block).compare_exchange_strong(rival, made.get()) ? *made.release() : *rival;
    }

private:
    std::atomic<const T*>& slot(Vec block) const {
        const Vec offset = block - blocks_.min;
        return slots_[static_cast<std::size_t>(offset.y) * blocks_.width() + offset.x];
    }

    Box blocks_;
    mutable std::vector<std::atomic<const T*>> slots_;
};

}  // namespace racetrack
