#include "solver/check/generator/belt.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "solver/check/generator/generate.hpp"

namespace racetrack::generating {
namespace {

constexpr int degrees_a_heading = 5;

/// Nothing if two neighbours overlap so that no straight joins them.
std::optional<Belt> wind_belt(std::vector<Pulley> pulleys) {
    Belt belt{std::move(pulleys)};
    for (std::size_t i = 0; i < belt.pulleys.size(); ++i) {
        const Pulley& from = belt.pulleys[i];
        const Pulley& to = belt.pulleys[(i + 1) % belt.pulleys.size()];
        // The way between the centres is `along` the straight and `across` to its right.
        const Spot way = to.centre - from.centre;
        const double squared = dot(way, way);
        const double across = to.side * to.radius - from.side * from.radius;
        if (squared <= across * across) return std::nullopt;
        const double along = std::sqrt(squared - across * across);
        const Spot heading = (way * along - way.turned() * across) * (1 / squared);
        belt.spans.push_back({from.rim(heading), to.rim(heading), heading});
    }
    return belt;
}

/// The headings round a pulley, `degrees_a_heading` apart, with the first and the last.
std::vector<Spot> headings_round(const Belt& belt, std::size_t pulley) {
    static_assert(degrees_a_heading == 5);
    constexpr double cosine = 0.9961946980917455;
    constexpr double sine = 0.08715574274765817;
    const Spot last = belt.spans[pulley].heading;
    const int side = belt.pulleys[pulley].side;
    std::vector headings{belt.spans[(pulley + belt.spans.size() - 1) % belt.spans.size()].heading};
    const auto is_there = [&](Spot heading) {
        const Spot rest = last - heading;
        const Spot turn = heading.turned() * side;
        return rest.length() < 1.5 * sine && dot(rest, turn) >= 0;
    };
    while (!is_there(headings.back())) {
        headings.push_back(headings.back() * cosine + headings.back().turned() * (side * sine));
    }
    headings.push_back(last);
    return headings;
}

/// In squares: enough for a grid to keep solid wall between two parts of the road.
constexpr double least_verge = 2.2;
constexpr int least_arc_degrees = 25;
constexpr int most_arc_degrees = 225;
constexpr int trials_a_pulley = 250;

/// Spots along a ring, equally far apart.
std::vector<Spot> evenly_along(const std::vector<Spot>& ring, double spacing) {
    std::vector<Spot> spots;
    double ahead = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Spot piece = ring[(i + 1) % ring.size()] - ring[i];
        const double length = piece.length();
        while (ahead < length) {
            spots.push_back(ring[i] + piece * (ahead / length));
            ahead += spacing;
        }
        ahead -= length;
    }
    return spots;
}

class Designer {
public:
    Designer(Vec paper, int width, int twistiness, Dice& dice)
        : dice_(dice),
          low_{(width + 1) / 2.0, (width + 1) / 2.0},
          room_{paper.x - width - 1.0, paper.y - width - 1.0},
          // Large paper gets larger bends, not only more of them.
          gauge_(std::max(width + least_verge, std::min(std::sqrt(room_.x * room_.y) / 13,
                                                        std::min(room_.x, room_.y) / 4))),
          least_home_(0.4 * (room_.x - gauge_)) {
        const double twist = static_cast<double>(twistiness) / GenerateOptions::most_twistiness;
        const double ring = 1.7 * (room_.x + room_.y);
        const double packed =
            std::max(ring, 0.85 * (room_.x + gauge_) * (room_.y + gauge_) / gauge_);
        wanted_length_ = ring + twist * (packed - ring) * 0.7;
        most_pulleys_ = 5 + static_cast<std::size_t>(twist * std::min(60.0, packed / gauge_ / 3.5));
    }

    Belt design() {
        const double radius = gauge_ / 2;
        const Spot near = low_ + Spot{radius, radius};
        const Spot far = low_ + room_ - Spot{radius, radius};
        Belt belt = *wind_belt(
            {{near, radius}, {{far.x, near.y}, radius}, {far, radius}, {{near.x, far.y}, radius}});
        double merit = merit_of(belt).value_or(0);
        const std::size_t trials = trials_a_pulley * most_pulleys_;
        for (std::size_t trial = 0; trial < trials; ++trial) {
            // Early on, changes for the worse are kept too, so that seeds part ways.
            const double slack = 0.1 * std::max(0.0, 1 - 1.3 * trial / trials) / most_pulleys_ * 6;
            auto changed = wind_belt(change(belt));
            const auto new_merit = changed ? merit_of(*changed) : std::nullopt;
            if (!new_merit || *new_merit < merit - dice_.between(0, slack)) continue;
            belt = std::move(*changed);
            merit = *new_merit;
        }
        return belt;
    }

private:
    double any_radius() {
        const double share = dice_.between(0, 1);
        return gauge_ * (0.5 + 2.5 * share * share * share);
    }

    /// A dent or a bulge in a straight, as one pulley or as three.
    void add_bend(const Belt& belt, std::size_t span, std::vector<Pulley>& pulleys) {
        const auto& [from, to, heading] = belt.spans[span];
        const Spot foot = from + (to - from) * dice_.between(0.1, 0.9);
        const int side = dice_.toss() ? 1 : -1;
        const Spot aside = heading.turned() * side;
        const double radius = any_radius();
        const double depth = gauge_ * dice_.between(0.3, 3);
        std::vector<Pulley> added{{foot + aside * (radius - depth), radius, side}};
        for (const int end : {-1, 1}) {
            if (dice_.toss()) continue;
            const double shoulder = any_radius();
            const double distance = (radius + shoulder) * dice_.between(1, 1.5);
            added.insert(end < 0 ? added.begin() : added.end(),
                         {foot + heading * (end * distance) - aside * shoulder, shoulder, -side});
        }
        pulleys.insert(pulleys.begin() + span + 1, added.begin(), added.end());
    }

    std::vector<Pulley> change(const Belt& belt) {
        std::vector<Pulley> pulleys = belt.pulleys;
        const std::size_t index = dice_.below(pulleys.size());
        const std::size_t kind = dice_.below(12);
        Pulley& pulley = pulleys[index];
        if (kind < 3 && index > 0) {
            add_bend(belt, index, pulleys);
        } else if (kind == 3 && index > 1 && pulleys.size() > 3) {
            pulleys.erase(pulleys.begin() + index);
        } else if (kind < 7) {
            // The apex stays about where it is.
            const Spot outwards = belt.spans[index].from - pulley.centre +
                                  belt.spans[(index + pulleys.size() - 1) % pulleys.size()].to -
                                  pulley.centre;
            const double radius = std::max(gauge_ / 2, pulley.radius * dice_.between(0.7, 1.4));
            pulley.centre = pulley.centre + outwards * ((pulley.radius - radius) /
                                                        std::max(outwards.length(), 1.0));
            pulley.radius = radius;
        } else {
            const double reach = gauge_ * dice_.between(0.2, 1.5);
            pulley.centre =
                pulley.centre + Spot{dice_.between(-reach, reach), dice_.between(-reach, reach)};
        }
        for (const int home : {0, 1}) pulleys[home].centre.y = low_.y + pulleys[home].radius;
        return pulleys;
    }

    /// Whether parts that are far apart along the road keep a gauge apart on the paper.
    bool is_roomy(const std::vector<Spot>& spots, double spacing) const {
        const auto neighbours = static_cast<std::size_t>(1.7 * gauge_ / spacing);
        for (std::size_t i = 0; i < spots.size(); ++i) {
            const std::size_t end = std::min(spots.size(), spots.size() + i - neighbours);
            for (std::size_t j = i + neighbours + 1; j < end; ++j) {
                const double spare = (spots[j] - spots[i]).length() - gauge_;
                if (spare < -0.01) return false;
                j += static_cast<std::size_t>(std::max(0.0, spare) / spacing);
            }
        }
        return true;
    }

    /// Higher for the wanted length, a full page and sweeping bends. Nothing if it is no circuit.
    std::optional<double> merit_of(const Belt& belt) const {
        const Span& home = belt.spans.front();
        if (belt.pulleys.size() > most_pulleys_ || home.to.x - home.from.x < least_home_) {
            return std::nullopt;
        }
        std::vector<Spot> ring;
        double sweep = 0;
        for (std::size_t i = 0; i < belt.pulleys.size(); ++i) {
            const std::vector<Spot> headings = headings_round(belt, i);
            const int degrees = degrees_a_heading * static_cast<int>(headings.size() - 1);
            if (degrees < least_arc_degrees || degrees > most_arc_degrees) return std::nullopt;
            for (const Spot heading : headings) ring.push_back(belt.pulleys[i].rim(heading));
            sweep += std::min(belt.pulleys[i].radius, 2 * gauge_) * degrees / 57;
        }
        const auto [left, right] = std::ranges::minmax(ring, {}, &Spot::x);
        const auto [top, bottom] = std::ranges::minmax(ring, {}, &Spot::y);
        const Spot high = low_ + room_;
        constexpr double rounding = 1e-6;
        if (left.x < low_.x - rounding || top.y < low_.y - rounding ||
            right.x > high.x + rounding || bottom.y > high.y + rounding) {
            return std::nullopt;
        }
        const double spacing = gauge_ / 5;
        const std::vector<Spot> spots = evenly_along(ring, spacing);
        if (!is_roomy(spots, spacing)) return std::nullopt;

        const double length = spacing * static_cast<double>(spots.size());
        const double filled = (right.x - left.x) / room_.x + (bottom.y - top.y) / room_.y;
        const double bends = static_cast<double>(belt.pulleys.size()) / most_pulleys_;
        return filled + 0.4 * bends + std::min(sweep / length, 0.6) -
               2 * std::abs(length / wanted_length_ - 1);
    }

    Dice& dice_;
    /// The box for the centre line.
    Spot low_;
    Spot room_;
    /// The least distance between two parts of the centre line, and so a hairpin's diameter.
    double gauge_;
    double least_home_;
    double wanted_length_ = 0;
    std::size_t most_pulleys_ = 0;
};

}  // namespace

std::vector<Spot> edge_of(const Belt& belt, double offset) {
    std::vector<Spot> edge;
    for (std::size_t i = 0; i < belt.pulleys.size(); ++i) {
        for (const Spot heading : headings_round(belt, i)) {
            edge.push_back(belt.pulleys[i].rim(heading) + heading.turned() * offset);
        }
    }
    return edge;
}

Belt design_belt(Vec paper, int width, int twistiness, Dice& dice) {
    return Designer(paper, width, twistiness, dice).design();
}

}  // namespace racetrack::generating
