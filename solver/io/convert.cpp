#include "solver/io/convert.hpp"

#include <fmt/core.h>

#include <array>
#include <set>
#include <utility>

#include "solver/io/formats/formats.hpp"
#include "solver/io/legend/symbol_grid.hpp"
#include "solver/io/load.hpp"
#include "solver/rules/crossing.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/road.hpp"

namespace racetrack {
namespace {

constexpr std::array<Vec, 4> side_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

[[noreturn]] void refuse(const std::string& file, std::string_view kind, std::string_view reason,
                         Cures cures = {}) {
    throw InputError(file, "not-convertible",
                     fmt::format("this track cannot become {}: {}", kind, reason),
                     std::move(cures));
}

Track validated(Layout layout, const std::string& file, std::string_view kind) {
    Draft draft = make_draft(std::move(layout), file);
    const auto error = std::ranges::find(draft.findings, Severity::error, &Finding::severity);
    if (error != draft.findings.end()) refuse(file, kind, "in the result, " + error->message);
    return make_track(std::move(draft));
}

/// Makes the grid of an outline. It works in the outline's coordinates, and shifts at the end.
class GridMaker {
public:
    GridMaker(const Track& track, const std::string& file)
        : track_(track), file_(file), walls_(track), old_finish_(*track.finish_line) {}

    Conversion make() {
        note(
            "the grid is approximate: each node of the road became a cell, so the optimum may "
            "differ");
        lay_cells();
        thicken_thin_walls();
        place_finish();
        place_checkpoints();
        place_starts();
        check_passage();

        Layout layout{.name = track_.name, .rules = track_.rules};
        layout.shape = std::move(grid_);
        layout.finish_line = {{finish_.from + to_point(shift_), finish_.to + to_point(shift_)}};
        for (const Vec start : starts_) layout.starts.push_back(start + shift_);
        // The other readings would let cars pass diagonally through a wall one cell thick.
        layout.rules.touch = Touch::closed;
        Track result = validated(std::move(layout), file_, "a grid");
        if (!steps_lead_round(result, Walls(result)) && steps_lead_round(track_, walls_)) {
            refuse_narrow();
        }
        return {std::move(result), std::move(notes_)};
    }

private:
    [[noreturn]] void give_up(std::string_view reason) const { refuse(file_, "a grid", reason); }
    [[noreturn]] void refuse_narrow() const {
        refuse(file_, "a grid",
               "somewhere the road is too narrow for a row of cells; widen it, or give a real "
               "circuit a smaller cell size",
               {{"cell-size"}});
    }
    void note(std::string message) {
        notes_.push_back({"approximate", Severity::note, std::move(message)});
    }

    Cell at(Vec node) const { return grid_.at(node + shift_); }
    bool is_road(Vec node) const { return at(node) != Cell::wall; }
    bool is_free(Vec node) const { return at(node) == Cell::road && !run_.contains(node); }
    void set(Vec node, Cell cell) { grid_.set(node + shift_, cell); }

    void lay_cells() {
        if (track_.checkpoint_lines.size() > 9) {
            give_up(fmt::format("it has {} checkpoints, and a grid has room for 9",
                                track_.checkpoint_lines.size()));
        }
        // Nodes keep their coordinates unless that is impossible, or wasteful.
        const Box box = track_.road.nodes.bounds();
        const auto shift = [](int least) { return least < 0 || least > 100 ? 1 - least : 0; };
        shift_ = {shift(box.min.x), shift(box.min.y)};
        if (shift_ != Vec{}) {
            note(fmt::format("every node moved by {}, since a grid begins at 0,0",
                             to_string(shift_)));
        }
        const Box room{{}, box.max + shift_ + Vec{1, 1}};
        if (std::cmp_greater(room.area(), limits::file_bytes)) {
            give_up(fmt::format("its file would pass the limit of {} MiB; keep it as an outline",
                                limits::file_bytes >> 20));
        }
        grid_ = Grid(room.width(), room.height());
        track_.road.nodes.for_each([&](Vec node) { set(node, Cell::road); });
    }

    /// Where a wall passes between two cells, the nearer one becomes wall.
    void thicken_thin_walls() {
        int walled = 0;
        const auto separate = [&](Vec node, Vec step) {
            for (const Vec cell :
                 {node, node + step, node + Vec{step.x, 0}, node + Vec{0, step.y}}) {
                if (!is_road(cell)) return;
            }
            if (const auto contact = walls_.first_contact(node, step)) {
                set(*contact <= Instant{1, 2} ? node : node + step, Cell::wall);
                ++walled;
            }
        };
        for (const Vec step : {Vec{1, 0}, Vec{0, 1}, Vec{1, 1}, Vec{1, -1}}) {
            track_.road.nodes.for_each_tile([&](Vec tile, Word bits) {
                bool near_a_wall = false;
                walls_.pieces().for_each_near(Box{tile * 8, tile * 8 + Vec{7, 7}}.grown(1),
                                              [&](std::uint32_t /*piece*/) { near_a_wall = true; });
                if (!near_a_wall) return;
                for_each_bit(bits, [&](int index) { separate(place_in_tile(tile, index), step); });
            });
        }
        if (walled > 0) {
            note(fmt::format(
                "{} of the road's nodes became wall, to keep walls thinner than a cell", walled));
        }
    }

    /// The nearest node of `box` that is `wanted` and in plain sight of `place`.
    template <class Wanted>
    std::optional<Vec> nearest(Point place, const Box& box, Wanted&& wanted) const {
        std::optional<Vec> best;
        const auto distance = [&](Vec node) {
            return dot(to_point(node) - place, to_point(node) - place);
        };
        for_each_node(box, [&](Vec node) {
            if ((!best || distance(node) < distance(*best)) && wanted(node) &&
                !walls_.pieces().first_contact({place, to_point(node)})) {
                best = node;
            }
        });
        return best;
    }

    /// Calls `visit(back, front)` for each pair of adjoining road cells that `line` parts.
    template <class Visit>
    void for_each_step_over(const Line& line, Visit&& visit) const {
        for_each_node(line.bounds().grown(1), [&](Vec node) {
            if (!is_road(node)) return;
            for (const Vec step : side_steps) {
                const auto across = crossing(line, node, step);
                if (across && across->forwards && is_road(node + step)) visit(node, node + step);
            }
        });
    }

    void place_finish() {
        const Point middle = old_finish_.middle();
        const auto seed = nearest(middle, Segment{middle, middle}.bounds().grown(2),
                                  [&](Vec node) { return is_road(node); });
        if (!seed) refuse_narrow();

        heading_ = old_finish_.nearest_heading();
        const Vec along{std::abs(heading_.y), std::abs(heading_.x)};
        run_ = {*seed, *seed};
        while (is_road(run_.min - along)) run_.min = run_.min - along;
        while (is_road(run_.max + along)) run_.max = run_.max + along;
        finish_ = line_through_cells(run_, heading_);

        const Box old_box = old_finish_.bounds();
        slant_ = std::min(old_box.width(), old_box.height());
        bool covers_old_line = true;
        for_each_step_over(old_finish_, [&](Vec /*back*/, Vec front) {
            covers_old_line &= run_.grown(slant_ + 1).contains(front);
        });
        if (!covers_old_line || run_.area() > 3 * std::max(old_box.width(), old_box.height())) {
            give_up(
                "no one row or column crosses the road where the finish line does; move the "
                "line to a place where the road is level or upright");
        }
        if (finish_.side(old_finish_.from) != 0 || finish_.side(old_finish_.to) != 0) {
            note(fmt::format("the finish line moved to {} {}", along.x == 0 ? "column" : "row",
                             along.x == 0 ? seed->x + shift_.x : seed->y + shift_.y));
        }
    }

    void place_checkpoints() {
        for (int number = 1; const Line& line : track_.checkpoint_lines) {
            const Cell zone = checkpoint_cell(number);
            bool placed = false;
            for_each_step_over(line, [&](Vec back, Vec front) {
                if (at(back) == zone || at(front) == zone) return;
                if (!is_free(front) && !is_free(back)) {
                    give_up(
                        fmt::format("checkpoint {} would share a cell with another gate; move "
                                    "them apart",
                                    number));
                }
                set(is_free(front) ? front : back, zone);
                placed = true;
            });
            if (!placed) give_up(fmt::format("checkpoint {} covers no cell; lengthen it", number));
            ++number;
        }
        if (!track_.checkpoint_lines.empty()) {
            note("the checkpoint lines became zones, which count from any direction");
        }
    }

    /// In a grid file the starts are either all the cells of the finish line, or none of them.
    void place_starts() {
        const auto is_on_old_line = [&](Vec start) {
            return old_finish_.bounds().grown(1).contains(start) &&
                   old_finish_.is_ahead(to_point(start)) &&
                   !old_finish_.is_ahead(to_point(start - heading_ * 2));
        };
        if (2 * std::ssize(track_.starts) > run_.area() &&
            std::ranges::all_of(track_.starts, is_on_old_line)) {
            for_each_node(run_, [&](Vec node) { starts_.insert(node); });
        } else {
            for (const Vec start : track_.starts) place_start(start);
        }
        if (starts_ != std::set<Vec>(track_.starts.begin(), track_.starts.end())) {
            note(
                fmt::format("the starts moved to fit the cells; there are now {}", starts_.size()));
        }
    }

    /// A start that changed sides of the finish line would gain or lose a lap.
    void place_start(Vec start) {
        const bool near_the_line = run_.grown(slant_ + 1).contains(start);
        const auto fits = [&](Vec node) {
            return is_free(node) && (!near_the_line || finish_.is_ahead(to_point(node)) ==
                                                           old_finish_.is_ahead(to_point(start)));
        };
        const int reach = near_the_line ? slant_ + 2 : 2;
        const auto cell =
            fits(start) ? start : nearest(to_point(start), Box{start, start}.grown(reach), fits);
        if (cell) starts_.insert(*cell);
    }

    /// The starts must lead to every checkpoint, and over the finish line.
    void check_passage() const {
        NodeSet reached(track_.road.nodes.room());
        std::set<Cell> zones;
        bool finishes = false;
        for (std::vector<Vec> open(starts_.begin(), starts_.end()); !open.empty();) {
            const Vec node = open.back();
            open.pop_back();
            if (at(node) != Cell::road) zones.insert(at(node));
            for (const Vec step : side_steps) {
                const auto across = crossing(finish_, node, step);
                if (!is_road(node + step) || (across && !across->forwards)) continue;
                finishes |= across.has_value();
                if (reached.insert(node + step)) open.push_back(node + step);
            }
        }
        if (!finishes || zones.size() < track_.checkpoint_lines.size()) refuse_narrow();
    }

    const Track& track_;
    const std::string& file_;
    Walls walls_;
    Line old_finish_;
    std::vector<Finding> notes_;

    Grid grid_;
    Vec shift_;  ///< From a node of the outline to its cell.
    Line finish_;
    Vec heading_;
    Box run_;        ///< The cells of the finish line.
    int slant_ = 0;  ///< How many rows or columns the old line reaches into.
    std::set<Vec> starts_;
};

/// The sides that road cells share with wall cells, joined into straight runs.
Outline edges_of(const Grid& grid, const NodeSet& road) {
    Outline edges;
    road.for_each([&](Vec cell) {
        for (const Vec out : side_steps) {
            const Vec along{-out.y, out.x};
            const auto is_edge = [&](Vec node) {
                return road.contains(node) && grid.at(node + out) == Cell::wall;
            };
            if (!is_edge(cell) || is_edge(cell - along)) continue;
            Vec last = cell;
            while (is_edge(last + along)) last = last + along;
            if (edges.walls.size() > limits::wall_points) return;
            edges.walls.push_back({Segment{to_point(cell), to_point(cell + out - along)}.middle(),
                                   Segment{to_point(last), to_point(last + out + along)}.middle()});
        }
    });
    return edges;
}

}  // namespace

Conversion to_grid(const Track& track, const std::string& file) {
    return track.grid() != nullptr ? Conversion{track} : GridMaker(track, file).make();
}

Conversion to_outline(const Track& track, const std::string& file) {
    const Grid* grid = track.grid();
    if (grid == nullptr) return {track};
    const auto give_up = [&](std::string_view reason) { refuse(file, "an outline", reason); };
    if (!track.finish_line) {
        give_up("an outline has no finish zone; replace it by a finish line");
    }
    if (track.rules.touch != Touch::closed) {
        refuse(file, "an outline",
               "an outline's walls stop whatever touches them; choose the touch rule closed",
               {{"touch", "closed"}});
    }
    track.road.nodes.for_each([&](Vec node) {
        if (checkpoint_number(grid->at(node)) > 0) {
            give_up(
                "an outline has no checkpoint zones, only lines with a direction; remove the "
                "zones, and add lines to the result");
        }
    });
    const Outline edges = edges_of(*grid, track.road.nodes);
    if (edges.walls.size() > limits::wall_points) {
        give_up(fmt::format("its walls have more than {} corners", limits::wall_points));
    }

    Road road = find_road(edges, *track.finish_line).value();
    for (const Vec start : track.starts) {
        if (!road.nodes.contains(start)) {
            give_up(fmt::format("the start at {} is walled off from the finish line; remove it",
                                to_string(start)));
        }
    }
    return {validated({.name = track.name,
                       .shape = Outline{std::move(road.rims)},
                       .finish_line = track.finish_line,
                       .starts = track.starts,
                       .rules = track.rules},
                      file, "an outline")};
}

}  // namespace racetrack
