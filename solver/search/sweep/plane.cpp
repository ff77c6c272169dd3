#include "solver/search/sweep/plane.hpp"

#include <utility>

namespace racetrack::sweep {

Plane::Plane(const VelocityBlocks& blocks, const Kernels& kernels,
             std::pmr::memory_resource* memory)
    : kernels_(kernels),
      columns_(blocks.columns()),
      // A spare row of blocks above and below, since `take` reads around its block.
      words_((blocks.size() / columns_ + 2) * (columns_ | 1), memory),
      slots_(blocks.size(), memory),
      filled_(blocks.size() + 1, memory),
      marks_(blocks.size(), memory),
      near_(blocks.size() + 1, memory),
      // An odd number of cache lines keeps a block's rows in different cache sets.
      view_{slots_.data(), filled_.data(), 0, static_cast<std::ptrdiff_t>(columns_ | 1) * 8, {}} {
    auto* words = reinterpret_cast<Word*>(words_.data());
    for (BlockId id = 0; id < slots_.size(); ++id)
        slots_[id].first = words + (id / columns_ + 1) * 8 * view_.stride + id % columns_ * 8;
    for (int quad = 0; quad < 16; ++quad)
        view_.quads[quad] = quad / 2 * view_.stride + quad % 2 * 4;
}

std::span<const Plane::Near> Plane::find_near() {
    Word* const marks = marks_.data();
    const std::size_t columns = columns_;
    const auto mark_column = [&](std::size_t middle, Word row) {
        marks[middle - columns] |= row << 56;
        marks[middle] |= row | row << 8 | row >> 8;
        marks[middle + columns] |= row >> 56;
    };
    const auto mark_two_around = [&](std::size_t id, Word words) {
        const auto mark = [&](std::size_t middle, Word row) {
            marks[middle - columns] |= row << 48 | row << 56;
            marks[middle] |= row | row << 8 | row >> 8 | row << 16 | row >> 16;
            marks[middle + columns] |= row >> 48 | row >> 56;
        };
        for (const int step : {1, 2}) {
            const Word left = words & first_columns(step);
            const Word right = words & ~first_columns(8 - step);
            mark(id, words | (words ^ left) >> step | (words ^ right) << step);
            mark(id - 1, left << (8 - step));
            mark(id + 1, right >> (8 - step));
        }
    };
    for (const std::size_t id : filled()) {
        const Word words = slots_[id].filled;
        if (kernels_.reach_two) [[unlikely]] {
            mark_two_around(id, words);
            continue;
        }
        const Word left = words & first_columns(1);
        const Word right = words & ~first_columns(7);
        mark_column(id, words | (words ^ left) >> 1 | (words ^ right) << 1);
        mark_column(id - 1, left << 7);
        mark_column(id + 1, right >> 7);
    }

    Near* end = near_.data();
    // Without a branch: which blocks are marked cannot be predicted.
    const auto collect = [&](std::size_t id) {
        const Word words = std::exchange(marks[id], 0);
        end->words = words;
        end->id = id;
        end += static_cast<int>(words != 0);
    };
    const auto collect_row = [&](std::size_t middle) {
        collect(middle - 1);
        collect(middle);
        collect(middle + 1);
    };
    for (const std::size_t id : filled()) {
        collect_row(id - columns);
        collect_row(id);
        collect_row(id + columns);
    }
    return {near_.data(), end};
}

}  // namespace racetrack::sweep
