#include "solver/check/generator/centre_line.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "solver/check/generator/generate.hpp"

namespace racetrack::generating {
namespace {

constexpr int degrees_a_heading = 5;

/// Nothing if two neighbours overlap so that no straight joins them.
std::optional<CentreLine> join_arcs(std::vector<Arc> arcs) {
    CentreLine centre{std::move(arcs)};
    for (std::size_t i = 0; i < centre.arcs.size(); ++i) {
        const Arc& from = centre.arcs[i];
        const Arc& to = centre.arcs[(i + 1) % centre.arcs.size()];
        // The way between the centres is `along` the straight and `across` to its right.
        const Spot way = to.centre - from.centre;
        const double squared = dot(way, way);
        const double across = to.side * to.radius - from.side * from.radius;
        if (squared <= across * across) return std::nullopt;
        const double along = std::sqrt(squared - across * across);
        const Spot heading = (way * along - way.turned() * across) * (1 / squared);
        centre.straights.push_back({from.at(heading), to.at(heading), heading});
    }
    return centre;
}

/// The headings round an arc, `degrees_a_heading` apart, with the first and the last.
std::vector<Spot> headings_round(const CentreLine& centre, std::size_t arc) {
    static_assert(degrees_a_heading == 5);
    constexpr double cosine = 0.9961946980917455;
    constexpr double sine = 0.08715574274765817;
    const Spot last = centre.straights[arc].heading;
    const int side = centre.arcs[arc].side;
    std::vector headings{
        centre.straights[(arc + centre.straights.size() - 1) % centre.straights.size()].heading};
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
constexpr int trials_an_arc = 250;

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
    Designer(Vec paper, int width, int twistiness, Random& random)
        : random_(random),
          low_{(width + 1) / 2.0, (width + 1) / 2.0},
          room_{paper.x - width - 1.0, paper.y - width - 1.0},
          // Large paper gets larger bends, not only more of them.
          clearance_(std::max(width + least_verge, std::min(std::sqrt(room_.x * room_.y) / 13,
                                                            std::min(room_.x, room_.y) / 4))),
          least_home_(0.4 * (room_.x - clearance_)) {
        const double twist = static_cast<double>(twistiness) / GenerateOptions::most_twistiness;
        const double ring = 1.7 * (room_.x + room_.y);
        const double packed =
            std::max(ring, 0.85 * (room_.x + clearance_) * (room_.y + clearance_) / clearance_);
        wanted_length_ = ring + twist * (packed - ring) * 0.7;
        most_arcs_ =
            5 + static_cast<std::size_t>(twist * std::min(60.0, packed / clearance_ / 3.5));
    }

    CentreLine design() {
        const double radius = clearance_ / 2;
        const Spot near = low_ + Spot{radius, radius};
        const Spot far = low_ + room_ - Spot{radius, radius};
        CentreLine centre = *join_arcs(
            {{near, radius}, {{far.x, near.y}, radius}, {far, radius}, {{near.x, far.y}, radius}});
        double merit = merit_of(centre).value_or(0);
        const std::size_t trials = trials_an_arc * most_arcs_;
        for (std::size_t trial = 0; trial < trials; ++trial) {
            // Early on, changes for the worse are kept too, so that seeds part ways.
            const double slack = 0.1 * std::max(0.0, 1 - 1.3 * trial / trials) / most_arcs_ * 6;
            auto changed = join_arcs(change(centre));
            const auto new_merit = changed ? merit_of(*changed) : std::nullopt;
            if (!new_merit || *new_merit < merit - random_.between(0, slack)) continue;
            centre = std::move(*changed);
            merit = *new_merit;
        }
        return centre;
    }

private:
    double any_radius() {
        const double share = random_.between(0, 1);
        return clearance_ * (0.5 + 2.5 * share * share * share);
    }

    /// A dent or a bulge in a straight, as one arc or as three.
    void add_bend(const CentreLine& centre, std::size_t straight, std::vector<Arc>& arcs) {
        const auto& [from, to, heading] = centre.straights[straight];
        const Spot foot = from + (to - from) * random_.between(0.1, 0.9);
        const int side = random_.toss() ? 1 : -1;
        const Spot aside = heading.turned() * side;
        const double radius = any_radius();
        const double depth = clearance_ * random_.between(0.3, 3);
        std::vector<Arc> added{{foot + aside * (radius - depth), radius, side}};
        for (const int end : {-1, 1}) {
            if (random_.toss()) continue;
            const double shoulder = any_radius();
            const double distance = (radius + shoulder) * random_.between(1, 1.5);
            added.insert(end < 0 ? added.begin() : added.end(),
                         {foot + heading * (end * distance) - aside * shoulder, shoulder, -side});
        }
        arcs.insert(arcs.begin() + straight + 1, added.begin(), added.end());
    }

    std::vector<Arc> change(const CentreLine& centre) {
        std::vector<Arc> arcs = centre.arcs;
        const std::size_t index = random_.below(arcs.size());
        const std::size_t kind = random_.below(12);
        Arc& arc = arcs[index];
        if (kind < 3 && index > 0) {
            add_bend(centre, index, arcs);
        } else if (kind == 3 && index > 1 && arcs.size() > 3) {
            arcs.erase(arcs.begin() + index);
        } else if (kind < 7) {
            // The apex stays about where it is.
            const Spot outwards = centre.straights[index].from - arc.centre +
                                  centre.straights[(index + arcs.size() - 1) % arcs.size()].to -
                                  arc.centre;
            const double radius = std::max(clearance_ / 2, arc.radius * random_.between(0.7, 1.4));
            arc.centre =
                arc.centre + outwards * ((arc.radius - radius) / std::max(outwards.length(), 1.0));
            arc.radius = radius;
        } else {
            const double reach = clearance_ * random_.between(0.2, 1.5);
            arc.centre =
                arc.centre + Spot{random_.between(-reach, reach), random_.between(-reach, reach)};
        }
        for (const int home : {0, 1}) arcs[home].centre.y = low_.y + arcs[home].radius;
        return arcs;
    }

    /// Whether parts that are far apart along the road keep their clearance on the paper.
    bool is_roomy(const std::vector<Spot>& spots, double spacing) const {
        const auto neighbours = static_cast<std::size_t>(1.7 * clearance_ / spacing);
        for (std::size_t i = 0; i < spots.size(); ++i) {
            const std::size_t end = std::min(spots.size(), spots.size() + i - neighbours);
            for (std::size_t j = i + neighbours + 1; j < end; ++j) {
                const double spare = (spots[j] - spots[i]).length() - clearance_;
                if (spare < -0.01) return false;
                j += static_cast<std::size_t>(std::max(0.0, spare) / spacing);
            }
        }
        return true;
    }

    /// Higher for the wanted length, a full page and sweeping bends. Nothing if it is no circuit.
    std::optional<double> merit_of(const CentreLine& centre) const {
        const Straight& home = centre.straights.front();
        if (centre.arcs.size() > most_arcs_ || home.to.x - home.from.x < least_home_) {
            return std::nullopt;
        }
        std::vector<Spot> ring;
        double sweep = 0;
        for (std::size_t i = 0; i < centre.arcs.size(); ++i) {
            const std::vector<Spot> headings = headings_round(centre, i);
            const int degrees = degrees_a_heading * static_cast<int>(headings.size() - 1);
            if (degrees < least_arc_degrees || degrees > most_arc_degrees) return std::nullopt;
            for (const Spot heading : headings) ring.push_back(centre.arcs[i].at(heading));
            sweep += std::min(centre.arcs[i].radius, 2 * clearance_) * degrees / 57;
        }
        const auto [left, right] = std::ranges::minmax(ring, {}, &Spot::x);
        const auto [top, bottom] = std::ranges::minmax(ring, {}, &Spot::y);
        const Spot high = low_ + room_;
        constexpr double rounding = 1e-6;
        if (left.x < low_.x - rounding || top.y < low_.y - rounding ||
            right.x > high.x + rounding || bottom.y > high.y + rounding) {
            return std::nullopt;
        }
        const double spacing = clearance_ / 5;
        const std::vector<Spot> spots = evenly_along(ring, spacing);
        if (!is_roomy(spots, spacing)) return std::nullopt;

        const double length = spacing * static_cast<double>(spots.size());
        const double filled = (right.x - left.x) / room_.x + (bottom.y - top.y) / room_.y;
        const double bends = static_cast<double>(centre.arcs.size()) / most_arcs_;
        return filled + 0.4 * bends + std::min(sweep / length, 0.6) -
               2 * std::abs(length / wanted_length_ - 1);
    }

    Random& random_;
    /// The box for the centre line.
    Spot low_;
    Spot room_;
    /// The least distance between two parts of the centre line, and so a hairpin's diameter.
    double clearance_;
    double least_home_;
    double wanted_length_ = 0;
    std::size_t most_arcs_ = 0;
};

}  // namespace

std::vector<Spot> edge_of(const CentreLine& centre, double offset) {
    std::vector<Spot> edge;
    for (std::size_t i = 0; i < centre.arcs.size(); ++i) {
        for (const Spot heading : headings_round(centre, i)) {
            edge.push_back(centre.arcs[i].at(heading) + heading.turned() * offset);
        }
    }
    return edge;
}

CentreLine design_centre_line(Vec paper, int width, int twistiness, Random& random) {
    return Designer(paper, width, twistiness, random).design();
}

}  // namespace racetrack::generating
