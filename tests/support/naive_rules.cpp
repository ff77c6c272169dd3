#include "tests/support/naive_rules.hpp"

#include <deque>
#include <map>
#include <utility>

namespace racetrack::testing {
namespace {

/// A fraction of a move. It is never reduced, as that would be most of a test's time.
struct Time {
    Time(std::int64_t above, std::int64_t below = 1)
        : over(below < 0 ? -above : above), under(std::abs(below)) {}
    friend auto operator<=>(Time a, Time b) {
        return static_cast<__int128>(a.over) * b.under <=> static_cast<__int128>(b.over) * a.under;
    }
    friend bool operator==(Time a, Time b) { return std::is_eq(a <=> b); }

    std::int64_t over;
    std::int64_t under;
};

constexpr int finish_gate = 1'000'000;

/// When a move is in the square of `cell`, found by clipping it on each axis.
std::optional<Time> time_in_square(Vec from, Vec velocity, Vec cell, bool edges_count) {
    Time enter = 0;
    Time leave = 1;
    for (const auto& [distance, speed] :
         {std::pair(cell.x - from.x, velocity.x), std::pair(cell.y - from.y, velocity.y)}) {
        if (speed == 0) {
            if (distance != 0) return std::nullopt;
            continue;
        }
        const Time near(2 * distance - 1, 2 * speed);
        const Time far(2 * distance + 1, 2 * speed);
        enter = std::max(enter, std::min(near, far));
        leave = std::min(leave, std::max(near, far));
    }
    if (enter < leave || (edges_count && enter == leave)) return enter;
    return std::nullopt;
}

int round_half_towards_zero(Time value) {
    int whole = 0;
    while (Time(std::abs(value.over), value.under) > Time(2 * whole + 1, 2)) ++whole;
    return value < 0 ? -whole : whole;
}

std::vector<std::pair<Time, Vec>> cells_touched(Vec from, Vec velocity, Touch touch) {
    if (touch == Touch::landing || velocity == Vec{}) return {{1, from + velocity}};
    std::vector<std::pair<Time, Vec>> cells;
    if (touch == Touch::bresenham) {
        const int steps = std::max(std::abs(velocity.x), std::abs(velocity.y));
        for (int i = 1; i <= steps; ++i) {
            const Time time(i, steps);
            cells.emplace_back(time, from + Vec{round_half_towards_zero({i * velocity.x, steps}),
                                                round_half_towards_zero({i * velocity.y, steps})});
        }
        return cells;
    }
    const Box box = Box::spanning(from, from + velocity);
    for (int y = box.min.y; y <= box.max.y; ++y) {
        for (int x = box.min.x; x <= box.max.x; ++x) {
            const auto time = time_in_square(from, velocity, {x, y}, touch == Touch::closed);
            if (time) cells.emplace_back(*time, Vec{x, y});
        }
    }
    return cells;
}

/// Solves from + t velocity = a + u (b - a).
std::optional<Time> time_on_segment(Vec from, Vec velocity, Point a, Point b) {
    const Point v = to_point(velocity);
    const Point offset = a - to_point(from);
    const Point along = b - a;
    if (const std::int64_t determinant = cross(v, along); determinant != 0) {
        const Time t(cross(offset, along), determinant);
        const Time u(cross(offset, v), determinant);
        return t >= 0 && t <= 1 && u >= 0 && u <= 1 ? std::optional(t) : std::nullopt;
    }
    // A car at rest is on the road, and so on no wall.
    if (velocity == Vec{} || cross(offset, v) != 0) return std::nullopt;
    const Time at_a(dot(offset, v), dot(v, v));
    const Time at_b(dot(offset + along, v), dot(v, v));
    const Time first = std::max(Time(0), std::min(at_a, at_b));
    return first <= std::min(Time(1), std::max(at_a, at_b)) ? std::optional(first) : std::nullopt;
}

std::optional<Time> time_of_wall(const Track& track, Vec from, Vec velocity) {
    std::set<Time> times;
    if (const Grid* grid = track.grid()) {
        for (const auto& [time, cell] : cells_touched(from, velocity, track.rules.touch)) {
            if (grid->at(cell) == Cell::wall) times.insert(time);
        }
    } else {
        for (const Polyline& wall : track.outline()->walls) {
            for (std::size_t i = 1; i < wall.size(); ++i) {
                if (const auto time = time_on_segment(from, velocity, wall[i - 1], wall[i]))
                    times.insert(*time);
            }
        }
    }
    return times.empty() ? std::nullopt : std::optional(*times.begin());
}

std::optional<Time> time_of_crossing(const Line& line, Vec from, Vec velocity, bool forwards) {
    const auto is_ahead = [&](Vec node) {
        return dot(to_point(node) - line.from, line.heading()) >= 0;
    };
    if (is_ahead(from) == forwards || is_ahead(from + velocity) != forwards) return std::nullopt;
    return time_on_segment(from, velocity, line.from, line.to);
}

std::set<std::pair<Time, int>> gates_met(const Track& track, Vec from, Vec velocity) {
    std::set<std::pair<Time, int>> met;
    const auto try_line = [&](const Line& line, int gate) {
        if (const auto time = time_of_crossing(line, from, velocity, true))
            met.emplace(*time, gate);
    };
    if (track.finish_line) try_line(*track.finish_line, finish_gate);
    for (int index = 0; const Line& line : track.checkpoint_lines) try_line(line, index++);
    if (const Grid* grid = track.grid()) {
        for (const auto& [time, node] : cells_touched(from, velocity, track.rules.touch)) {
            const Cell cell = grid->at(node);
            if (cell == Cell::finish) met.emplace(time, finish_gate);
            if (checkpoint_number(cell) != 0) met.emplace(time, checkpoint_number(cell));
        }
    }
    return met;
}

std::vector<Vec> king_steps() {
    std::vector<Vec> steps(9);
    for (int i = 0; i < 9; ++i) steps[i] = {i % 3 - 1, i / 3 - 1};
    return steps;
}

}  // namespace

NaiveRules::NaiveRules(const Track& track) : track_(track) {
    std::set<int> numbers;
    for (int index = 0; index < std::ssize(track.checkpoint_lines); ++index) numbers.insert(index);
    if (const Grid* grid = track.grid()) {
        track.road.nodes.for_each(
            [&](Vec node) { numbers.insert(checkpoint_number(grid->at(node))); });
        numbers.erase(0);
    }
    checkpoints_.assign(numbers.begin(), numbers.end());
}

NaiveCar NaiveRules::start(Vec node) const {
    if (!track_.finish_line) return {node};
    std::map<Vec, int> steps_to{{node, 0}};
    std::optional<int> to_back;
    std::optional<int> to_front;
    for (std::deque<Vec> queue{node}; !queue.empty(); queue.pop_front()) {
        const Vec at = queue.front();
        for (const Vec step : king_steps()) {
            if (time_of_wall(track_, at, step)) continue;
            if (time_of_crossing(*track_.finish_line, at, step, true)) {
                to_back = to_back.value_or(steps_to[at]);
            } else if (time_of_crossing(*track_.finish_line, at, step, false)) {
                to_front = to_front.value_or(steps_to[at]);
            } else if (steps_to.emplace(at + step, steps_to[at] + 1).second) {
                queue.push_back(at + step);
            }
        }
    }
    return {.at = node, .behind = to_back && to_front && *to_back < *to_front};
}

bool NaiveRules::is_due(const NaiveCar& car, int gate) const {
    const bool has_all = car.collected.size() == checkpoints_.size();
    if (gate == finish_gate) return car.behind || has_all;
    if (car.behind || has_all) return false;
    return track_.rules.checkpoints == CheckpointOrder::any ||
           checkpoints_[car.collected.size()] == gate;
}

std::optional<NaiveMove> NaiveRules::drive(NaiveCar car) const {
    const Vec from = std::exchange(car.at, car.at + car.velocity);
    const Finish finish = track_.rules.finish;
    if (track_.finish_line && time_of_crossing(*track_.finish_line, from, car.velocity, false)) {
        return std::nullopt;
    }
    const auto wall = time_of_wall(track_, from, car.velocity);
    for (const auto& [time, gate] : gates_met(track_, from, car.velocity)) {
        if ((wall && *wall <= time) || !is_due(car, gate)) continue;
        if (gate != finish_gate) {
            car.collected.insert(gate);
        } else if (car.behind) {
            car.behind = false;
        } else if (car.laps + 1 < track_.rules.laps) {
            ++car.laps;
            car.collected.clear();
        } else {
            const bool lands =
                track_.finish_line ? time == Time(1) : track_.grid()->at(car.at) == Cell::finish;
            if (finish == Finish::cross || (!wall && (finish == Finish::clean || lands))) {
                return NaiveMove{car, true, !wall};
            }
        }
    }
    return wall ? std::nullopt : std::optional(NaiveMove{car});
}

std::vector<NaiveMove> NaiveRules::moves(const NaiveCar& car) const {
    const Rules& rules = track_.rules;
    if (car.turns_to_miss > 0) {
        NaiveCar later = car;
        --later.turns_to_miss;
        return {{later}};
    }
    std::vector<NaiveMove> moves;
    for (const Vec change : king_steps()) {
        NaiveCar next = car;
        next.velocity = car.velocity + change;
        if (!rules.diagonal_steering && change.x * change.y != 0) continue;
        if (!rules.standstill && next.velocity == Vec{}) continue;
        if (king_length(next.velocity) > rules.max_speed.value_or(1'000'000)) continue;
        std::optional<NaiveMove> move = drive(next);
        if (!move && rules.crash == Crash::stop)
            move = NaiveMove{{car.at, {}, car.behind, car.laps, car.collected, rules.penalty}};
        if (!move) continue;
        move->acceleration = change;
        moves.push_back(*move);
    }
    return moves;
}

}  // namespace racetrack::testing
