// The bends of a line, from its headings and speeds.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "solver/check/checks.hpp"

namespace racetrack::checking {
namespace {

// In degrees.
constexpr int wobble = 30;
constexpr int least_bend = 50;
constexpr int least_sharp_bend = 80;
/// A sharp bend is taken within this many moves, or at this share of the speed before it.
constexpr std::size_t sharp_moves = 4;
constexpr double sharp_speed = 0.7;
/// A smaller change of speed, in squares a move, parts no bends.
constexpr double speed_wobble = 0.9;

struct Drive {
    std::vector<Vec> stops;
    std::vector<double> speeds;
    /// Whole degrees, counted on past a full turn.
    std::vector<double> headings;
};

Drive drive_of(const Path& line) {
    Drive drive;
    // The first move has only eight headings to choose from, so its own says little.
    for (std::size_t move = 2; move < line.size(); ++move) {
        const Vec velocity = line[move].velocity;
        if (velocity == Vec{}) continue;
        double heading = std::round(std::atan2(velocity.y, velocity.x) * 180 / std::numbers::pi);
        if (!drive.headings.empty()) {
            heading = drive.headings.back() + std::remainder(heading - drive.headings.back(), 360);
        }
        drive.stops.push_back(line[move - 1].at);
        drive.speeds.push_back(magnitude(velocity));
        drive.headings.push_back(heading);
    }
    return drive;
}

/// The indices at which `values` turn back by `least` or more, between the first and the last.
std::vector<std::size_t> reversals(std::span<const double> values, double least) {
    std::vector<std::size_t> found{0};
    std::size_t low = 0;
    std::size_t high = 0;
    int trend = 0;
    for (std::size_t i = 1; i < values.size(); ++i) {
        if (values[i] > values[high]) high = i;
        if (values[i] < values[low]) low = i;
        if (trend <= 0 && values[i] - values[low] >= least) {
            if (low != found.back()) found.push_back(low);
            trend = 1;
            high = i;
        } else if (trend >= 0 && values[high] - values[i] >= least) {
            if (high != found.back()) found.push_back(high);
            trend = -1;
            low = i;
        }
    }
    if (found.back() + 1 < values.size()) found.push_back(values.size() - 1);
    return found;
}

/// `entry` is where the braking for it may have begun.
std::optional<Bend> bend_between(const Drive& drive, std::size_t entry, std::size_t first,
                                 std::size_t last) {
    const auto turn = [&](std::size_t from, std::size_t to) {
        return static_cast<int>(std::abs(drive.headings[to] - drive.headings[from]));
    };
    if (turn(first, last) < least_bend) return std::nullopt;
    const auto speeds = drive.speeds.begin();
    const auto slowest = std::min_element(speeds + first + 1, speeds + last + 1);
    bool is_sharp = turn(first, last) >= least_sharp_bend &&
                    *slowest <= sharp_speed * *std::max_element(speeds + entry, slowest);
    for (std::size_t from = first; from < last; ++from) {
        is_sharp |= turn(from, std::min(from + sharp_moves, last)) >= least_sharp_bend;
    }
    return Bend{drive.stops[slowest - speeds], turn(first, last), is_sharp};
}

}  // namespace

std::vector<Bend> find_bends(const Path& line) {
    const Drive drive = drive_of(line);
    std::vector<Bend> bends;
    if (drive.stops.empty()) return bends;
    const std::vector<std::size_t> changes = reversals(drive.speeds, speed_wobble);
    std::size_t entry = 0;
    for (std::size_t i = 1; i < changes.size(); ++i) {
        const bool is_last = i + 1 == changes.size();
        if (!is_last && drive.speeds[changes[i]] < drive.speeds[changes[i + 1]]) continue;
        const auto headings = std::span(drive.headings).subspan(entry, changes[i] - entry + 1);
        const std::vector<std::size_t> ends = reversals(headings, wobble);
        for (std::size_t j = 1; j < ends.size(); ++j) {
            const auto bend = bend_between(drive, entry, entry + ends[j - 1], entry + ends[j]);
            if (bend) bends.push_back(*bend);
        }
        entry = changes[i];
    }
    return bends;
}

}  // namespace racetrack::checking
