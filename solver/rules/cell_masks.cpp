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

}  // namespace

class CellMasks::Planner {
public:
    Planner(const GridWalls& walls, Vec block) {
        std::array<double, 64> directions{};
        for (int index = 0; index < 64; ++index) {
            const Vec velocity = place_in_tile(block, index);
            directions[index] = std::atan2(velocity.y + 0.01, velocity.x + 0.01);
        }
        std::iota(leaves_.begin(), leaves_.end(), 0);
        std::ranges::sort(leaves_, {}, [&](int index) { return directions[index]; });
        subtrees_.push_back({0, 64, root_word, touched_cells(walls.footprints(block))});
    }

    /// Level by level, so that a step seldom waits for the one before it.
    std::vector<Step> plan() && {
        for (; !subtrees_.empty(); subtrees_.pop_front()) split(subtrees_.front());
        return std::move(steps_);
    }

private:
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

    std::vector<Touched> touched_cells(const GridWalls::Footprints& footprints) const {
        // A prime size, because the offsets of a row are all equal in their low bits.
        tsl::robin_pg_map<std::int32_t, Word> leaves(512);
        for (int leaf = 0; leaf < 64; ++leaf) {
            for (const GridWalls::Cells& cells : footprints.of(leaves_[leaf])) {
                for (const std::int32_t window : cells) leaves[window] |= Word{1} << leaf;
            }
        }
        leaves.erase(0);
        std::vector<Touched> touched;
        touched.reserve(leaves.size());
        for (const auto& [window, bits] : leaves) touched.push_back({window, bits});
        return touched;
    }

    void split(const Subtree& tree) {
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
            add_steps(common, tree.from, leaves_[tree.first]);
            return;
        }
        for (; common.size() % 3 != 0; common.pop_back()) left.push_back(common.back());
        const std::uint16_t word = common.empty() ? tree.from : ++last_word_;
        add_steps(common, tree.from, word);
        const int half = tree.size / 2;
        subtrees_.push_back({tree.first, half, word, left});
        subtrees_.push_back({tree.first + half, half, word, std::move(left)});
    }

    void add_steps(const std::vector<Touched>& cells, std::uint16_t from, std::uint16_t to) {
        for (std::size_t i = 0; i < cells.size(); i += 3, from = to)
            steps_.push_back(
                {{cells[i].window, cells[i + 1].window, cells[i + 2].window}, from, to});
    }

    std::array<std::uint16_t, 64> leaves_{};  ///< Each one's index in the block.
    std::deque<Subtree> subtrees_;
    std::vector<Step> steps_;
    std::uint16_t last_word_ = root_word;
};

void CellMasks::find_clear(Vec tile, Vec block, BitBlock& clear) const {
    const std::vector<Step>* plan = plans_.find(block);
    if (plan == nullptr) plan = &plans_.keep(block, Planner(*walls_, block).plan());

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
