#include "solver/rules/cell_masks.hpp"

#include <tsl/robin_map.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

namespace racetrack {
namespace {

/// The word that holds the tile's own road. Those after it are the tree's inner nodes.
constexpr std::uint16_t root_word = 64;

struct Touched {
    std::int32_t window;
    Word leaves;
};

struct Subtree {
    int first;
    int size;
    std::uint16_t from;
    std::vector<Touched> left;  ///< The cells that `from` does not cover.
};

/// Each leaf's index in the block.
std::array<std::uint16_t, 64> in_order_of_direction(Vec block) {
    std::array<double, 64> directions{};
    for (int index = 0; index < 64; ++index) {
        const Vec velocity = place_in_tile(block, index);
        directions[index] = std::atan2(velocity.y + 0.01, velocity.x + 0.01);
    }
    std::array<std::uint16_t, 64> order{};
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int index) { return directions[index]; });
    return order;
}

std::vector<Touched> touched_cells(const GridWalls::Footprints& footprints,
                                   std::span<const std::uint16_t> order) {
    // A prime size, because the offsets of a row are all equal in their low bits.
    tsl::robin_pg_map<std::int32_t, Word> leaves(512);
    for (int leaf = 0; leaf < 64; ++leaf) {
        for (const GridWalls::Cells& cells : footprints.of(order[leaf])) {
            for (const std::int32_t window : cells) leaves[window] |= Word{1} << leaf;
        }
    }
    leaves.erase(0);
    std::vector<Touched> touched;
    touched.reserve(leaves.size());
    for (const auto& [window, bits] : leaves) touched.push_back({window, bits});
    return touched;
}

}  // namespace

std::vector<CellMasks::Step> CellMasks::plan_steps(Vec block) const {
    std::vector<Step> steps;
    const auto add_steps = [&](const std::vector<Touched>& cells, std::uint16_t from,
                               std::uint16_t to) {
        for (std::size_t i = 0; i < cells.size(); i += 3, from = to)
            steps.push_back(
                {{cells[i].window, cells[i + 1].window, cells[i + 2].window}, from, to});
    };
    const auto order = in_order_of_direction(block);
    std::deque<Subtree> subtrees;
    subtrees.push_back({0, 64, root_word, touched_cells(walls_->footprints(block), order)});
    // Level by level, so that a step seldom waits for the one before it.
    for (std::uint16_t last_word = root_word; !subtrees.empty(); subtrees.pop_front()) {
        const Subtree& tree = subtrees.front();
        const Word leaves = ~Word{0} >> (64 - tree.size) << tree.first;
        std::vector<Touched> common;
        std::vector<Touched> left;
        common.reserve(tree.left.size() + 3);
        left.reserve(tree.left.size());
        for (const Touched& cell : tree.left) {
            const Word touching = cell.leaves & leaves;
            if (touching != 0) (touching == leaves ? common : left).push_back(cell);
        }
        if (tree.size == 1) {
            // The tile's own window fills up the last step: it changes nothing.
            common.resize(std::max<std::size_t>(3, (common.size() + 2) / 3 * 3));
            add_steps(common, tree.from, order[tree.first]);
            continue;
        }
        for (; common.size() % 3 != 0; common.pop_back()) left.push_back(common.back());
        const std::uint16_t word = common.empty() ? tree.from : ++last_word;
        add_steps(common, tree.from, word);
        const int half = tree.size / 2;
        subtrees.push_back({tree.first, half, word, left});
        subtrees.push_back({tree.first + half, half, word, std::move(left)});
    }
    return steps;
}

void CellMasks::find_clear(Vec tile, Vec block, BitBlock& clear) const {
    const std::vector<Step>* plan = plans_.find(block);
    if (plan == nullptr) plan = &plans_.keep(block, plan_steps(block));

    const std::uint8_t* origin = walls_->road().address(tile * 8);
    const auto window = [origin](std::int32_t offset) { return Windows::window(origin + offset); };
    std::array<Word, 128> words;
    words[root_word] = window(0);
#pragma GCC unroll 4
    for (const auto& [windows, from, to] : *plan)
        words[to] = (window(windows[0]) & window(windows[1])) & (window(windows[2]) & words[from]);
    std::copy_n(words.begin(), 64, clear.words.begin());
}

}  // namespace racetrack
