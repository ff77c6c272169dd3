#include "solver/rules/move_masks.hpp"

#include <utility>

#include "solver/rules/segment_masks.hpp"
#include "solver/rules/touch.hpp"

namespace racetrack {
namespace {

/// Where the moves from `tile` by the velocities of `block` end.
Box landing_box(Vec tile, Vec block) {
    const Vec corner = (tile + block) * 8;
    return {corner, corner + Vec{14, 14}};
}

/// Around the whole of those moves.
Box swept_box(Vec tile, Vec block) {
    Box box = landing_box(tile, block);
    box.include(tile * 8);
    box.include(tile * 8 + Vec{7, 7});
    return box;
}

Windows zone_windows(const Grid& grid, const Gate& gate) {
    NodeSet cells(gate.bounds);
    for_each_node(gate.bounds, [&](Vec cell) {
        if (grid.at(cell) == gate.zone) cells.insert(cell);
    });
    return Windows(cells);
}

}  // namespace

MoveMasks::MoveMasks(const Referee& referee)
    : referee_(&referee), forbidden_(Box{{-4, -4}, {4, 4}}) {
    if (const GridWalls* walls = referee.walls().cells()) cells_.emplace(*walls);
    for (const Gate& gate : referee.course().gates()) {
        zones_.emplace_back();
        if (!gate.line) zones_.back() = zone_windows(*referee.track().grid(), gate);
    }
}

void MoveMasks::find_clear(Vec tile, Vec block, BitBlock& clear) const {
    const Word forbidden = forbidden_velocities(block);
    if (forbidden == ~Word{0} ||
        !landing_box(tile, block).overlaps(referee_->track().road.nodes.room())) {
        clear = {};
        return;
    }
    if (cells_) {
        cells_->find_clear(tile, block, clear);
    } else {
        clear_of_pieces(tile, block, clear);
    }

    const Course& course = referee_->course();
    if (course.finish().line && may_meet(course.finish_index(), tile, block)) {
        const Word road = referee_->track().road.nodes.word(tile);
        remove_crossing(*course.finish().line, Edge::included, {tile, block}, road, clear);
    }
    for_each_bit(forbidden, [&](int index) { clear.words[index] = 0; });
}

Word MoveMasks::forbidden_velocities(Vec block) const {
    if (!referee_->rules().max_speed && block != Vec{}) return 0;
    if (const Word* known = forbidden_.blocks().contains(block) ? forbidden_.find(block) : nullptr)
        return *known;
    Word forbidden = 0;
    for (int index = 0; index < 64; ++index) {
        const Fault fault = referee_->velocity_fault(place_in_tile(block, index));
        forbidden |= static_cast<Word>(fault != Fault::none) << index;
    }
    return forbidden_.blocks().contains(block) ? forbidden_.keep(block, forbidden) : forbidden;
}

void MoveMasks::clear_of_pieces(Vec tile, Vec block, BitBlock& clear) const {
    const NodeSet& nodes = referee_->track().road.nodes;
    const Word road = nodes.word(tile);
    const Vec end = tile + block;
    const MoveBundle bundle{tile,
                            block,
                            {nodes.word(end), nodes.word(end + Vec{1, 0}),
                             nodes.word(end + Vec{0, 1}), nodes.word(end + Vec{1, 1})}};
    if (!find_landing(road, bundle.landing, clear)) return;

    // The index repeats itself. Doing a piece twice is harmless, so a small memory is enough.
    std::array<std::uint32_t, 64> recent;
    recent.fill(~std::uint32_t{0});
    const SegmentIndex& pieces = referee_->walls().pieces();
    pieces.for_each_near(swept_box(tile, block), [&](std::uint32_t id) {
        if (std::exchange(recent[id % recent.size()], id) == id) return;
        const Segment& piece = pieces.segments()[id];
        const Word in_line = remove_crossing_either_way(piece, bundle, road, clear);
        // From the piece's own straight, a move can only run into it end on.
        for_each_bit(in_line, [&](int node) {
            for (int index = 0; index < 64; ++index) {
                const auto move =
                    line_of_move(place_in_tile(tile, node), place_in_tile(block, index));
                if (piece.side(move.to) == 0 && first_contact(move, piece)) {
                    clear.words[index] &= ~(Word{1} << node);
                }
            }
        });
    });
}

bool MoveMasks::may_meet(int gate, Vec tile, Vec block) const {
    return referee_->course().gates()[gate].bounds.overlaps(swept_box(tile, block));
}

void MoveMasks::find_meeting(int gate, Vec tile, Vec block, BitBlock& meeting) const {
    const Word road = referee_->track().road.nodes.word(tile);
    if (const auto& line = referee_->course().gates()[gate].line) {
        meeting.words.fill(road);
        remove_crossing({line->to, line->from}, Edge::excluded, {tile, block}, road, meeting);
        for (Word& bits : meeting.words) bits ^= road;
        return;
    }
    for (int index = 0; index < 64; ++index) {
        Word bits = 0;
        for_each_touched_cell(place_in_tile(block, index), referee_->rules().touch,
                              [&](Vec cell, Instant /*when*/) {
                                  bits |= zones_[gate]->window_at(tile * 8 + cell);
                                  return true;
                              });
        meeting.words[index] = bits & road;
    }
}

}  // namespace racetrack
