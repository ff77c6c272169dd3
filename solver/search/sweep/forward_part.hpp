#pragma once

#include <map>
#include <optional>
#include <span>

#include "solver/search/sweep/move_sorter.hpp"
#include "solver/search/sweep/survey.hpp"

namespace racetrack::sweep {

/// Moves that the sweep made, kept for walking back.
struct Trace {
    Batch batch;
    TileId tile;  ///< Where they start.
    BlockId block;
    Stage to;
};

/// A finishing move. They are ordered, best first, so that threads cannot change the choice.
struct FinishingMove {
    bool leaves_road;
    State to;

    friend auto operator<=>(const FinishingMove&, const FinishingMove&) = default;
};

/// One thread's share of the forward sweep.
class alignas(64) ForwardPart {
public:
    /// With a `survey`, it records there.
    ForwardPart(const Space& space, const MoveMasks& masks, Exchange& exchange, unsigned number,
                Survey* survey);

    /// Puts `root`, which is on one of this part's tiles, in the exchange.
    void send_root(const State& root);
    /// Notes the move into `root`, which starts on one of this part's tiles. No car made that
    /// move, so the survey must not take it for legal.
    void doubt_move_into(const State& root);

    /// Expands the states that are in the exchange.
    void advance(bool keeps_traces);

    /// Whether cars that have crashed are yet to come into the exchange.
    bool has_waiting_cars() const { return !waiting_.empty(); }

    /// Whether the states at `depth`, whose traces were kept, made a move into `state`. That move
    /// starts on `tile`, one of this part's.
    bool made_move(int depth, TileId tile, const State& state) const;
    const std::optional<FinishingMove>& finish() const { return finish_; }
    std::uint64_t states_made() const { return states_made_; }

private:
    /// Untried moves that change the stage, or may; or crashes that stop the car.
    struct OtherMoves {
        Pending pending;
        Stage to;
        OtherMoves* next;
    };
    /// Cars that crashed, and are at rest and free to move at `depth`.
    struct Stop {
        Word nodes;
        int depth;
        const Stop* next;
    };
    struct Untried {
        Pending pending;  ///< The plain moves.
        OtherMoves* others = nullptr;
    };
    struct Content {
        explicit Content(std::pmr::memory_resource* memory) : blocks(memory), doubted(memory) {}

        BlockList<Untried> blocks;
        std::pmr::vector<State> doubted;
        /// Only the first crash from a node leads anywhere new.
        Word crashed = 0;
        Stop* stops = nullptr;
    };
    using Site = Sites<Content>::Site;

    void plan(Site& site, WorkBuffer& buffer);
    void run(Site& site, const Plane& plane, const Lookup& lookup);
    void report_states(const Site& site, const Plane& plane) const;
    Untried open_block(const Site& site, BlockId block);
    Pending pending_of(BlockId block, const BitBlock& bits);
    void move_on(const Site& site, const Plane& plane, const Lookup& lookup, Pending& pending,
                 Stage to);
    void send_state(const Site& site, Vec velocity, Word nodes);
    void stop(Site& site, Word nodes, int depth);
    void referee_move(Vec from, Vec velocity, Stage stage);
    void referee_moves(Site& site, const Plane& plane, const Lookup& lookup, Pending& pending);
    /// Where this layer's quads go. Unless they are kept, two stores take turns.
    Arena& store() { return keeps_traces_ ? kept_ : passing_[depth_ & 1]; }

    const Space& space_;
    Exchange& exchange_;
    unsigned number_;
    Survey* survey_;
    MoveSorter sorter_;
    WorkBuffers buffers_;
    Sites<Content> sites_;
    BlockIndex<Untried> index_;
    Arena arena_;
    Arena pending_sets_;
    Arena kept_;
    std::array<Arena, 2> passing_;
    std::pmr::vector<Trace> traces_;
    std::pmr::vector<std::span<const Trace>> layers_;  ///< Each in the order of the tiles.
    std::vector<std::pair<Stage, BitBlock>> by_stage_;
    /// By the depth at which they move again.
    std::pmr::multimap<int, std::pair<const Site*, const Stop*>> waiting_;
    std::optional<FinishingMove> finish_;
    std::uint64_t states_made_ = 0;
    int depth_ = 0;
    bool keeps_traces_ = false;
};

}  // namespace racetrack::sweep
