#include "solver/race/losses.hpp"

#include <algorithm>

namespace racetrack {
namespace {

std::optional<std::size_t> place_in(const RaceGraph& graph, const StateList& list, StateId id) {
    const auto found = std::ranges::lower_bound(list, graph.rank(id), {},
                                                [&](StateId other) { return graph.rank(other); });
    if (found == list.end() || *found != id) return std::nullopt;
    return found - list.begin();
}

}  // namespace

void BitLines::make_room(std::size_t count, std::size_t spare) {
    if (count * sizeof(BitLine) <= bytes()) return;
    Release& release = lines_.get_deleter();
    lines_.reset();
    release.bytes = 0;
    const std::size_t wanted = (count + spare) * sizeof(BitLine);
    lines_.reset(static_cast<BitLine*>(release.memory->allocate(wanted, alignment)));
    release.bytes = wanted;
}

BitLines BitLines::shrink() {
    BitLines tight(lines_.get_deleter().memory);
    tight.make_room(tight.used = used);
    std::copy_n(data(), used, tight.data());
    return std::exchange(*this, std::move(tight));
}

bool Losses::has_hero(const RaceGraph& graph, StateId hero) const {
    return place_in(graph, heroes, hero).has_value();
}

bool Losses::hero_wins(const RaceGraph& graph, StateId hero, StateId rival) const {
    const auto column = place_in(graph, heroes, hero);
    const auto row = place_in(graph, rivals, graph.within(moves - 1, rival));
    if (!column || !row) return column.has_value();
    return !lines.data()[rows[*row] + *column / square_side].has(*column % square_side);
}

bool Losses::repeats(const Losses& other) const {
    const auto is_same = [&](std::uint32_t row, std::uint32_t other_row) {
        return std::ranges::equal(std::span(lines.data() + row, width()),
                                  std::span(other.lines.data() + other_row, width()), {},
                                  &BitLine::words, &BitLine::words);
    };
    return heroes == other.heroes && rivals == other.rivals &&
           std::ranges::equal(rows, other.rows, is_same);
}

}  // namespace racetrack
