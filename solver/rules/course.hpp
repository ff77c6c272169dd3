#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "solver/rules/state.hpp"
#include "solver/track/track.hpp"

namespace racetrack {

/// A checkpoint or the finish: a line, or a zone of cells.
struct Gate {
    std::optional<Line> line;
    Cell zone = Cell::wall;  ///< Without a line: the cells that are the gate.
    Box bounds;              ///< A move whose own box misses this cannot meet the gate.
};

/// The gates of a race, and which of them are due when.
///
/// Stage 0 is behind the line. The others are 1 + lap * stages_per_lap + progress, where progress
/// counts the lap's checkpoints or, if their order is free, has a bit for each.
class Course {
public:
    static constexpr Stage behind_the_line = 0;
    static constexpr Stage first_stage = 1;

    explicit Course(const Track& track);

    /// One lap's gates: the checkpoints in order, then the finish.
    std::span<const Gate> gates() const { return gates_; }
    int finish_index() const { return static_cast<int>(gates_.size()) - 1; }
    const Gate& finish() const { return gates_.back(); }
    /// The number that the track gives the checkpoint at `gate`. A grid may skip numbers.
    int number_of_checkpoint(int gate) const {
        return gates_[gate].line ? gate + 1 : checkpoint_number(gates_[gate].zone);
    }
    bool any_order() const { return any_order_; }
    int laps() const { return laps_; }

    /// The stage after the last gate. All others are lower.
    Stage finished() const { return first_stage + laps_ * stages_per_lap_; }

    bool is_due(Stage stage, int gate) const;
    /// A half-open range of gates that holds all the due ones.
    std::pair<int, int> maybe_due(Stage stage) const {
        if (stage == behind_the_line) return {finish_index(), finish_index() + 1};
        if (any_order_) return {0, finish_index() + 1};
        return {progress(stage), progress(stage) + 1};
    }
    /// The stage after meeting `gate`: the same unless it is due.
    Stage after(Stage stage, int gate) const;
    /// The stage, if any, at which `gate` is due and leads to `stage`.
    std::optional<Stage> before(Stage stage, int gate) const;
    /// Whether the lap under way still has to pass `gate`.
    bool is_ahead(Stage stage, int gate) const;

    /// The gates that a move passes to get from one stage to a later one.
    std::vector<int> gates_between(Stage from, Stage to) const;

    /// Whole laps driven.
    int laps_done(Stage stage) const;
    /// Gates passed since lap 1 opened.
    int gates_passed(Stage stage) const;
    /// The stage after the first `count` gates, taken in their own order.
    Stage stage_after_gates(int count) const;

private:
    Stage increment(int gate) const {
        return any_order_ && gate != finish_index() ? Stage{1} << gate : 1;
    }
    Stage progress(Stage stage) const {
        return laps_ == 1 ? stage - first_stage : (stage - first_stage) % stages_per_lap_;
    }

    std::vector<Gate> gates_;
    bool any_order_;
    int laps_;
    Stage stages_per_lap_;
};

}  // namespace racetrack
