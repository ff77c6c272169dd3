#include "solver/rules/segment_masks.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/rules/segment_masks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace racetrack::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using WordTag = hn::CappedTag<Word, 4>;
using Words = hn::Vec<WordTag>;
constexpr WordTag word_tag;

/// The 8×8 windows of a `TileSquare`, for the velocities of one block.
class LandingWindows {
public:
    explicit LandingWindows(const TileSquare& square) {
        for (int x = 0; x < 8; ++x) {
            const Word left = first_columns(8 - x);
            top_[x] = (square[0] >> x & left) | (square[1] << (8 - x) & ~left);
            bottom_[x] = (square[2] >> x & left) | (square[3] << (8 - x) & ~left);
        }
    }

    /// For the velocities from `index` on, within its row.
    Words at(int index) const {
        const int rows = index & 56;
        const Words bottom = hn::ShiftLeft<1>(hn::Load(word_tag, &bottom_[index & 7]));
        return hn::Or(hn::ShiftRightSame(hn::Load(word_tag, &top_[index & 7]), rows),
                      hn::ShiftLeftSame(bottom, 63 - rows));
    }

private:
    alignas(32) std::array<Word, 8> top_;
    alignas(32) std::array<Word, 8> bottom_;
};

/// The nodes on a segment's positive side: a linear function, cut down to whole squares without
/// rounding, is not negative there.
class HalfPlane {
public:
    HalfPlane(const Segment& segment, Edge edge)
        : per_x_(segment.from.y - segment.to.y),
          per_y_(segment.to.x - segment.from.x),
          at_origin_(
              floor_div(segment.side({}) - (edge == Edge::excluded ? 1 : 0), units_per_square)) {
        for (int x = 0; x < 8; ++x) across_[x] = per_x_ * x;
    }

    /// Which of the `nodes` of `tile` are not in it.
    HWY_INLINE Word outside(Vec tile, Word nodes) const {
        if (nodes == 0) return 0;
        const std::int64_t at_corner = at_origin_ + 8 * (tile.x * per_x_ + tile.y * per_y_);
        if (at_corner + 7 * (std::min(per_x_, {}) + std::min(per_y_, {})) >= 0) return 0;
        if (at_corner + 7 * (std::max(per_x_, {}) + std::max(per_y_, {})) < 0) return nodes;
        // Each lane goes down a column and collects the sign bits.
        const Words per_y = hn::Set(word_tag, per_y_);
        const Words sign = hn::Set(word_tag, Word{1} << 63);
        const Words corner = hn::Set(word_tag, at_corner);
        Words bits = hn::Zero(word_tag);
        for (std::size_t x = 0; x < 8; x += hn::Lanes(word_tag)) {
            Words value = hn::Add(corner, hn::Load(word_tag, &across_[x]));
            Words signs = hn::And(value, sign);
            for (int y = 1; y < 8; ++y) {
                value = hn::Add(value, per_y);
                signs = hn::OrAnd(hn::ShiftRight<8>(signs), value, sign);
            }
            bits = hn::Or(bits, hn::Shr(signs, hn::Load(word_tag, &to_column[x])));
        }
        return nodes & hn::GetLane(hn::SumOfLanes(word_tag, bits));
    }

    /// The same for the nodes where `bundle` may end.
    HWY_INLINE TileSquare outside(const MoveBundle& bundle) const {
        const Vec end = bundle.tile + bundle.block;
        const TileSquare& nodes = bundle.landing;
        return {outside(end, nodes[0]), outside(end + Vec{1, 0}, nodes[1]),
                outside(end + Vec{0, 1}, nodes[2]), outside(end + Vec{1, 1}, nodes[3])};
    }

private:
    alignas(32) static constexpr std::array<Word, 8> to_column{7, 6, 5, 4, 3, 2, 1, 0};

    std::int64_t per_x_;
    std::int64_t per_y_;
    std::int64_t at_origin_;
    alignas(32) std::array<Word, 8> across_;
};

/// cross(velocity, point) in whole squares, for the velocities of one block.
class CrossProducts {
public:
    enum Rounding { down = 0, up = units_per_square - 1 };

    CrossProducts(Point point, Vec block, Rounding rounding)
        : per_x_(point.y),
          per_y_(-point.x),
          corner_(std::clamp(cross({block.x * 8, block.y * 8}, point) + rounding, -far, far)) {}

    int at(int index) const {
        const int x = index & 7;
        const int y = index >> 3;
        const int rest = corner_.rest + x * per_x_.rest + y * per_y_.rest;
        // Division by 1000, exact for the sum of fifteen remainders.
        return corner_.whole + x * per_x_.whole + y * per_y_.whole + (rest * 33555 >> 25);
    }
    /// Bounds on `at`.
    int least() const {
        return corner_.whole + 7 * (std::min(per_x_.whole, 0) + std::min(per_y_.whole, 0));
    }
    int most() const {
        return corner_.whole + 7 * (std::max(per_x_.whole, 0) + std::max(per_y_.whole, 0)) + 14;
    }

private:
    /// So far beyond any node of a tile that no step within the block brings it back.
    static constexpr std::int64_t far = units_per_square << 29;
    static_assert(units_per_square == 1000);

    struct Squares {
        explicit Squares(std::int64_t units)
            : whole(static_cast<int>(floor_div(units, units_per_square))),
              rest(static_cast<int>(units - whole * units_per_square)) {}
        int whole;
        int rest;
    };

    Squares per_x_;
    Squares per_y_;
    Squares corner_;
};

/// For the velocities from `index` on, the nodes n with low <= cross(velocity, n) <= high.
Words between(Vec block, int index, const std::int32_t* low, const std::int32_t* high) {
    const Vec velocity = place_in_tile(block, index);
#if HWY_TARGET == HWY_SCALAR
    Word bits = 0;
    for (int node = 0; node < 64; ++node) {
        const int turn = velocity.x * (node >> 3) - velocity.y * (node & 7);
        bits |= static_cast<Word>(low[index] <= turn && turn <= high[index]) << node;
    }
    return hn::Set(word_tag, bits);
#else
    // Each 16-bit lane builds two rows of a word, from its last node back to its first.
    const hn::Repartition<std::int16_t, WordTag> lane_tag;
    const hn::Rebind<std::uint32_t, WordTag> half_tag;
    const auto to_each_lane = [&](const std::int32_t* values) HWY_ATTR {
        const auto halves = hn::Load(half_tag, reinterpret_cast<const std::uint32_t*>(values));
        Words words = hn::ShiftLeft<48>(hn::PromoteTo(word_tag, halves));
        words = hn::Or(words, hn::ShiftRight<16>(words));
        return hn::BitCast(lane_tag, hn::Or(words, hn::ShiftRight<32>(words)));
    };
    const auto each = [&](int value)
                          HWY_ATTR { return hn::Set(lane_tag, static_cast<std::int16_t>(value)); };
    const auto lane = hn::Iota(lane_tag, 0);
    const auto vx = hn::Add(each(velocity.x), hn::ShiftRight<2>(lane));
    const auto vy = each(velocity.y);
    const auto even_row = hn::ShiftLeft<1>(hn::And(lane, each(3)));

    // One unsigned comparison tests both bounds; the bias turns it into a signed one.
    const auto bias = hn::Xor(to_each_lane(low + index), each(-0x8000));
    const auto width = hn::Sub(to_each_lane(high + index), bias);
    const auto even = hn::Sub(hn::Sub(hn::Mul(vx, even_row), each(7 * velocity.y)), bias);
    auto outside = hn::Zero(lane_tag);
    for (int row = 1; row >= 0; --row) {
        auto turn = row == 1 ? hn::Add(even, vx) : even;
        for (int x = 0; x < 8; ++x) {
            outside =
                hn::Sub(hn::Add(outside, outside), hn::VecFromMask(lane_tag, hn::Gt(turn, width)));
            turn = hn::Add(turn, vy);
        }
    }
    return hn::Not(hn::BitCast(word_tag, outside));
#endif
}

}  // namespace

bool landing_kernel(Word from, const TileSquare& landing, BitBlock& moves) {
    const LandingWindows windows(landing);
    Words any = hn::Zero(word_tag);
    for (std::size_t index = 0; index < 64; index += hn::Lanes(word_tag)) {
        const Words bits = hn::And(hn::Set(word_tag, from), windows.at(index));
        hn::Store(bits, word_tag, &moves.words[index]);
        any = hn::Or(any, bits);
    }
    return !hn::AllTrue(word_tag, hn::Eq(any, hn::Zero(word_tag)));
}

/// Removes the moves from the nodes `from`, on the segment's positive side, that end on `behind`,
/// off that side, and touch the segment.
HWY_NOINLINE void remove_touching(const Segment& segment, Vec tile, Vec block, Word from,
                                  const TileSquare& behind, BitBlock& moves) {
    // A move that leaves the positive side touches the segment if the segment's first end is not
    // to its right, and the other not to its left. Both are bounds on cross(velocity, node).
    const int reach = 7 * (std::abs(block.x * 8) + std::abs(block.y * 8) + 14) + 1;
    const CrossProducts first(segment.from - to_point(tile * 8), block, CrossProducts::up);
    const CrossProducts second(segment.to - to_point(tile * 8), block, CrossProducts::down);
    if (first.least() >= reach || second.most() <= -reach) return;

    const LandingWindows leaves(behind);
    BitBlock leaving;
    Word groups = 0;
    for (std::size_t index = 0; index < 64; index += hn::Lanes(word_tag)) {
        const Words open =
            hn::And(hn::Load(word_tag, &moves.words[index]), hn::Set(word_tag, from));
        const Words bits = hn::And(leaves.at(index), open);
        hn::Store(bits, word_tag, &leaving.words[index]);
        groups |= static_cast<Word>(!hn::AllTrue(word_tag, hn::Eq(bits, hn::Zero(word_tag))))
                  << index;
    }
    if (groups == 0) return;

    alignas(32) std::array<std::int32_t, 64> low;
    alignas(32) std::array<std::int32_t, 64> high;
    for (int index = 0; index < 64; ++index) {
        const Vec far = place_in_tile(block, index) * 7;
        const int least = std::max(first.at(index), std::min(far.x, 0) - std::max(far.y, 0));
        const int most = std::min(second.at(index), std::max(far.x, 0) - std::min(far.y, 0));
        // An empty range becomes one that no node reaches.
        low[index] = least <= most ? least : reach;
        high[index] = least <= most ? most : reach;
    }
    const hn::Rebind<std::int32_t, WordTag> bound_tag;
    for (; groups != 0; groups &= groups - 1) {
        const int index = std::countr_zero(groups);
        if (hn::AllTrue(bound_tag,
                        hn::Eq(hn::Load(bound_tag, &low[index]), hn::Set(bound_tag, reach))))
            continue;
        const Words touching = hn::And(hn::Load(word_tag, &leaving.words[index]),
                                       between(block, index, low.data(), high.data()));
        Word* words = &moves.words[index];
        hn::Store(hn::AndNot(touching, hn::Load(word_tag, words)), word_tag, words);
    }
}

/// Along a straight wall, and on the outside of a bend, there is no road to land on behind it.
HWY_INLINE void remove_leaving(const Segment& segment, const MoveBundle& bundle, Word from,
                               const TileSquare& behind, BitBlock& moves) {
    if (from != 0 && (behind[0] | behind[1] | behind[2] | behind[3]) != 0)
        remove_touching(segment, bundle.tile, bundle.block, from, behind, moves);
}

Word crossing_kernel(const Segment& segment, Edge edge, const MoveBundle& bundle, Word from,
                     BitBlock& moves) {
    const HalfPlane side(segment, edge);
    from ^= side.outside(bundle.tile, from);
    if (from != 0) remove_leaving(segment, bundle, from, side.outside(bundle), moves);
    return from;
}

Word either_way_kernel(const Segment& segment, const MoveBundle& bundle, Word from,
                       BitBlock& moves) {
    const Segment reversed{segment.to, segment.from};
    // `side` changes by whole squares from node to node, so few straights hold a node at all.
    if (segment.side({}) % units_per_square == 0) {
        from ^= crossing_kernel(segment, Edge::excluded, bundle, from, moves);
        return from ^ crossing_kernel(reversed, Edge::excluded, bundle, from, moves);
    }
    const HalfPlane side(segment, Edge::excluded);
    const Word negative = side.outside(bundle.tile, from);
    TileSquare behind = side.outside(bundle);
    remove_leaving(segment, bundle, from ^ negative, behind, moves);
    for (int i = 0; i < 4; ++i) behind[i] ^= bundle.landing[i];
    remove_leaving(reversed, bundle, negative, behind, moves);
    return 0;
}

}  // namespace racetrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace racetrack {

HWY_EXPORT(landing_kernel);
HWY_EXPORT(crossing_kernel);
HWY_EXPORT(either_way_kernel);

bool find_landing(Word from, const TileSquare& landing, BitBlock& moves) {
    return HWY_DYNAMIC_DISPATCH(landing_kernel)(from, landing, moves);
}

Word remove_crossing(const Segment& segment, Edge edge, const MoveBundle& bundle, Word from,
                     BitBlock& moves) {
    if (from == 0) return 0;
    return HWY_DYNAMIC_DISPATCH(crossing_kernel)(segment, edge, bundle, from, moves);
}

Word remove_crossing_either_way(const Segment& segment, const MoveBundle& bundle, Word from,
                                BitBlock& moves) {
    return HWY_DYNAMIC_DISPATCH(either_way_kernel)(segment, bundle, from, moves);
}

}  // namespace racetrack
#endif
