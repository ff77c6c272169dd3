// One round of "can the hero finish in time, whatever the rival does?", for all pairs at once.
//
// The answer is a bit matrix: a column for each hero state that could finish in time alone, a row
// for each rival state, a bit where the rival stops the hero.
#pragma once

#include <memory>

#include "solver/race/race_graph.hpp"
#include "solver/race/squares.hpp"

namespace racetrack {

/// Lines that count against a budget, and are not cleared first.
class BitLines {
public:
    explicit BitLines(std::pmr::memory_resource* memory) : lines_(nullptr, {memory, 0}) {}

    /// The content is lost. If it needs fresh memory, which is slow, it takes `spare` more lines.
    void make_room(std::size_t count, std::size_t spare = 0);
    std::size_t bytes() const { return lines_.get_deleter().bytes; }
    BitLine* data() const { return lines_.get(); }
    /// Keeps the lines that are `used`, and returns the room that they had.
    BitLines shrink();

    std::size_t used = 0;

private:
    struct Release {
        void operator()(BitLine* lines) const { memory->deallocate(lines, bytes, alignment); }

        std::pmr::memory_resource* memory;
        std::size_t bytes;
    };
    static constexpr std::size_t alignment = 64;

    std::unique_ptr<BitLine, Release> lines_;
};

/// The hero is to move. The lists are in the order of `RaceGraph::rank`.
struct Losses {
    explicit Losses(std::pmr::memory_resource* memory)
        : heroes(memory), rivals(memory), rows(memory), lines(memory) {}

    /// The lines of a row.
    std::size_t width() const { return (heroes.size() + square_side - 1) / square_side; }
    std::size_t bytes() const {
        return lines.used * sizeof(BitLine) + 4 * heroes.size() + 8 * rivals.size();
    }
    bool hero_wins(const RaceGraph& graph, StateId hero, StateId rival) const;
    bool has_hero(const RaceGraph& graph, StateId hero) const;
    bool repeats(const Losses& other) const;

    int moves = 0;  ///< That the hero has left. The rival has one fewer.
    StateList heroes;
    StateList rivals;
    /// The first line of each rival's row. Rivals whose rows are equal mostly share one.
    std::pmr::vector<std::uint32_t> rows;
    /// A row of zeros, a row of ones, a row of the heroes that cannot finish at once, and the
    /// others.
    BitLines lines;
};

}  // namespace racetrack
