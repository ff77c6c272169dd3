#pragma once

#include <optional>
#include <span>

#include "racetrack/search/sweep/move_sorter.hpp"
#include "racetrack/search/sweep/survey.hpp"

namespace racetrack::sweep {

/// Moves that the sweep made, kept for walking back.
struct Trace {
    Batch batch;
    TileId tile;  ///< Where they start.
    BlockId block;
    Stage from;
    Stage to;
};

/// A finishing move. They are ordered, best first, so that threads cannot change the choice.
struct FinishingMove {
    bool leaves_road;
    State to;
    Stage from;

    friend auto operator<=>(const FinishingMove&, const FinishingMove&) = default;
};

/// One thread's share of the forward sweep.
class alignas(64) ForwardPart {
public:
    /// With a `survey`, it records there and keeps no traces.
    ForwardPart(const Space& space, const MoveMasks& masks, Post& post, unsigned number,
                Survey* survey);

    /// Puts `root`, which is on one of this part's tiles, in the post.
    void send_root(const State& root);
    /// Notes the move into `root`, which starts on one of this part's tiles. No car made that
    /// move, so the survey must not take it for legal.
    void doubt_move_into(const State& root);

    /// Expands the states that are in the post.
    void advance();

    /// The moves from the states at `depth`.
    std::span<const Trace> traces(int depth) const { return layers_[depth]; }
    const std::optional<FinishingMove>& finish() const { return finish_; }
    std::uint64_t states_made() const { return states_made_; }

private:
    /// Untried moves that change the stage, or may.
    struct GateMoves {
        Stock stock;
        Stage to;
        GateMoves* next;
    };
    struct Untried {
        BlockId block;
        Stock plain;
        GateMoves* at_gates = nullptr;
    };
    struct Content {
        explicit Content(std::pmr::memory_resource* memory) : untried(memory), doubted(memory) {}

        void prefetch() const { prefetch_all(untried); }

        std::pmr::vector<Untried> untried;
        std::pmr::vector<State> doubted;
    };
    using Site = Sites<Content>::Site;

    void expand(Site& site);
    void report_states(const Site& site) const;
    Untried open_block(const Site& site, BlockId block);
    Stock stock_of(const BitBlock& bits);
    void move_on(const Site& site, BlockId block, Word wanted, Stock& stock, Stage to);
    void referee_moves(const Site& site, BlockId block, Word wanted, Stock& stock);
    /// Where this layer's quads go. Without traces, two stores take turns.
    Arena& store() { return stores_[survey_ != nullptr ? depth_ & 1 : 0]; }

    const Space& space_;
    Post& post_;
    unsigned number_;
    Survey* survey_;
    MoveSorter sorter_;
    Plane plane_;
    Sites<Content> sites_;
    EntryIndex<Untried> index_;
    Arena arena_;
    std::array<Arena, 2> stores_;
    std::pmr::vector<Trace> traces_;
    std::pmr::vector<std::span<const Trace>> layers_;
    std::vector<std::pair<Stage, BitBlock>> by_stage_;
    std::optional<FinishingMove> finish_;
    std::uint64_t states_made_ = 0;
    int depth_ = 0;
};

}  // namespace racetrack::sweep
