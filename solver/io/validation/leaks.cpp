// Each loose end offers bridges to what lies near it. They are laid cheapest first, as in Kruskal's
// algorithm, until one closes a ring that goes round the finish. A ring goes round a point if it
// crosses a ray from there an odd number of times; a spur's bridge closes no such ring.
// An infield's gaps are found likewise, by a ring round a point of it that leaves the finish out.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <queue>
#include <utility>

#include "solver/io/validation/wall_network.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

/// A bit for each ray that a path crosses an odd number of times.
using Parity = unsigned;
constexpr Parity round_finish = 1;
constexpr Parity round_mark = 2;

/// Sets of joined pieces, each piece with the parity of a path from its set's root to its `from`.
class Forest {
public:
    struct Place {
        std::uint32_t root = 0;
        Parity parity = 0;
    };

    explicit Forest(std::size_t count) : parents_(count), sizes_(count, 1) {
        for (std::uint32_t i = 0; i < count; ++i) parents_[i].root = i;
    }

    Place find(std::uint32_t piece) const {
        Place place{piece};
        while (parents_[place.root].root != place.root) {
            place = {parents_[place.root].root, place.parity ^ parents_[place.root].parity};
        }
        return place;
    }

    /// Joins two pieces by a path. If they were joined already, gives the parity of the new ring.
    std::optional<Parity> join(std::uint32_t a, std::uint32_t b, Parity path) {
        Place large = find(a);
        Place small = find(b);
        const Parity parity = large.parity ^ path ^ small.parity;
        if (large.root == small.root) return parity;
        if (sizes_[large.root] < sizes_[small.root]) std::swap(large, small);
        parents_[small.root] = {large.root, parity};
        sizes_[large.root] += sizes_[small.root];
        return std::nullopt;
    }

private:
    std::vector<Place> parents_;
    std::vector<std::uint32_t> sizes_;
};

struct Bridge {
    double cost = 0;
    Gap gap;
    std::uint32_t from = 0;  ///< The pieces at its ends.
    std::uint32_t to = 0;
    bool joins_ends = false;
    bool is_put_off = false;

    bool operator>(const Bridge& other) const { return cost > other.cost; }
};

Point nearest_on(const Segment& segment, Point point) {
    const Point along = segment.to - segment.from;
    if (along == Point{}) return segment.from;
    const Instant when{dot(along, point - segment.from), dot(along, along)};
    return point_along(segment, std::clamp(when.value(), 0.0, 1.0));
}

double distance_to(const Extent& extent, Point point) {
    return length_of({point,
                      {std::clamp(point.x, extent.min.x, extent.max.x),
                       std::clamp(point.y, extent.min.y, extent.max.y)}});
}

/// The cosine between the way that a stroke was going and the way on to `target`.
double aim(const LooseEnd& end, Point target) {
    const Point way = target - end.at;
    if (way == Point{}) return 1;
    return std::cos(std::atan2(cross(end.outwards, way), dot(end.outwards, way)));
}

class LeakFinder {
public:
    LeakFinder(const WallNetwork& walls, const Line& finish, Point mark)
        : walls_(walls),
          pieces_(walls.segments()),
          middle_(point_along(finish, 0.5)),
          mark_(mark),
          is_mark_beyond_from_(dot(mark - middle_, finish.from - middle_) > 0),
          sides_{wall_towards(finish.from), wall_towards(finish.to)},
          forest_(pieces_.size()) {
        for (std::uint32_t a = 0; a < pieces_.size(); ++a) {
            walls.for_each_contact(pieces_[a], [&](std::uint32_t b, Instant when) {
                const Point contact = point_along(pieces_[a], when.value());
                forest_.join(a, b, parity_of(a, {contact, contact}, b));
            });
        }
        offer_bridges();
    }

    /// Round the finish, and round the mark too if that can be.
    std::vector<Gap> close_road() {
        const Forest drawn = forest_;
        std::vector<Bridge> laid;
        std::optional<Bridge> closing;
        while (!offers_.empty()) {
            Bridge bridge = offers_.top();
            offers_.pop();
            if (!bridge.is_put_off && crosses_road(bridge)) {
                // Two of these enclose anything, but are right only at the ends of an open road.
                bridge.cost = 4 * length_of(bridge.gap.span) + 8;
                bridge.is_put_off = true;
                offers_.push(bridge);
                continue;
            }
            if (is_blocked(bridge)) continue;
            const auto ring = lay(bridge, laid);
            if (ring == round_finish && !closing) closing = bridge;
            if (ring == (round_finish | round_mark)) return ring_of(bridge, laid, drawn);
        }
        return closing ? ring_of(*closing, laid, drawn) : std::vector<Gap>{};
    }

    /// Round the mark alone, and without the wall across the road from it.
    std::vector<Gap> close_infield() {
        // A stroke that ends this far from another leaves a way, not a gap.
        constexpr double widest_slit = 2;
        const Forest drawn = forest_;
        const auto outer = is_mark_beyond_from_ ? sides_.second : sides_.first;
        const auto is_outer = [&](std::uint32_t piece) {
            return outer && drawn.find(piece).root == drawn.find(*outer).root;
        };
        std::vector<Bridge> laid;
        for (; !offers_.empty(); offers_.pop()) {
            const Bridge& bridge = offers_.top();
            if (is_outer(bridge.from) || is_outer(bridge.to) || is_blocked(bridge) ||
                (!bridge.joins_ends && length_of(bridge.gap.span) >= widest_slit)) {
                continue;
            }
            const auto ring = lay(bridge, laid);
            if (ring == round_mark) return ring_of(bridge, laid, drawn);
        }
        return {};
    }

private:
    /// Adds it to `laid`, unless it closes a ring: then the result is that ring's parity.
    std::optional<Parity> lay(const Bridge& bridge, std::vector<Bridge>& laid) {
        const auto ring = forest_.join(bridge.from, bridge.to,
                                       parity_of(bridge.from, bridge.gap.span, bridge.to));
        if (!ring) laid.push_back(bridge);
        return ring;
    }

    /// The piece that the finish line meets first on its way from its middle to `end`.
    std::optional<std::uint32_t> wall_towards(Point end) const {
        std::optional<std::pair<Instant, std::uint32_t>> first;
        walls_.for_each_contact({middle_, end}, [&](std::uint32_t piece, Instant when) {
            if (!first || when < first->first) first = {when, piece};
        });
        return first ? std::optional(first->second) : std::nullopt;
    }

    bool crosses_road(const Bridge& bridge) const {
        if (!sides_.first || !sides_.second) return false;
        const auto roots = [&](std::uint32_t a, std::uint32_t b) {
            return std::minmax({forest_.find(a).root, forest_.find(b).root});
        };
        const auto sides = roots(*sides_.first, *sides_.second);
        return sides.first != sides.second && sides == roots(bridge.from, bridge.to);
    }

    bool is_blocked(const Bridge& bridge) const {
        bool blocked = false;
        const Segment& span = bridge.gap.span;
        walls_.for_each_contact(span, [&](std::uint32_t /*piece*/, Instant when) {
            blocked |= when.numerator > 0 && (1 - when.value()) * length_of(span) > 0.01;
        });
        return blocked;
    }

    /// Of the path from one piece's `from`, over `link`, to another's.
    Parity parity_of(std::uint32_t a, const Segment& link, std::uint32_t b) const {
        Parity parity = 0;
        for (const Segment& leg :
             {Segment{pieces_[a].from, link.from}, link, Segment{link.to, pieces_[b].from}}) {
            if (crosses_ray(leg, middle_)) parity ^= round_finish;
            if (crosses_ray(leg, mark_)) parity ^= round_mark;
        }
        return parity;
    }

    /// Offers the cheapest `count` of the bridges that `bridge_to` makes for what is in `tree`.
    template <class BridgeTo>
    void offer_nearest(const LooseEnd& end, const SegmentTree& tree, std::size_t count,
                       BridgeTo&& bridge_to) {
        constexpr double farthest = 4e6;
        std::vector<Bridge> found;
        for (double reach = 0.25; found.size() < count && reach < farthest; reach *= 2) {
            found.clear();
            tree.search([&](const Extent& extent) { return distance_to(extent, end.at) <= reach; },
                        [&](std::uint32_t index) {
                            const std::optional<Bridge> bridge = bridge_to(index);
                            if (bridge && length_of(bridge->gap.span) <= reach)
                                found.push_back(*bridge);
                        });
        }
        std::ranges::sort(found, {}, &Bridge::cost);
        found.resize(std::min(found.size(), count));
        for (const Bridge& bridge : found) offers_.push(bridge);
    }

    void offer_bridges() {
        const std::vector<LooseEnd> ends = walls_.loose_ends();
        std::vector<Segment> tips;
        tips.reserve(ends.size());
        for (const LooseEnd& end : ends) tips.push_back({end.at, end.at});
        const SegmentTree tip_tree(std::move(tips), WallNetwork::too_dense);

        for (const LooseEnd& end : ends) {
            offer_nearest(end, tip_tree, 4, [&](std::uint32_t index) -> std::optional<Bridge> {
                const LooseEnd& other = ends[index];
                if (other.piece == end.piece) return std::nullopt;
                const Segment span{end.at, other.at};
                // Ends that face each other are the surest sign of a lifted pen.
                const bool face = std::min(aim(end, other.at), aim(other, end.at)) > 0.7;
                return Bridge{length_of(span) / (face ? 4 : 1),
                              {span, end.part},
                              end.piece,
                              other.piece,
                              true};
            });
            offer_nearest(end, walls_, 1, [&](std::uint32_t piece) -> std::optional<Bridge> {
                const Segment span{end.at, nearest_on(pieces_[piece], end.at)};
                // What lies behind an end is its own stroke.
                if (piece == end.piece || aim(end, span.to) < -0.5) return std::nullopt;
                // A pen is more often lifted than stopped short of another stroke.
                return Bridge{2 * length_of(span) + 0.001, {span, end.part}, end.piece, piece};
            });
        }
    }

    /// `closing`, and the laid bridges that lead from one of its ends to the other.
    static std::vector<Gap> ring_of(const Bridge& closing, const std::vector<Bridge>& laid,
                                    const Forest& drawn) {
        const auto across = [&](const Bridge& bridge, std::uint32_t root) {
            return drawn.find(bridge.from).root ^ drawn.find(bridge.to).root ^ root;
        };
        std::multimap<std::uint32_t, const Bridge*> bridges_at;
        for (const Bridge& bridge : laid) {
            bridges_at.emplace(drawn.find(bridge.from).root, &bridge);
            bridges_at.emplace(drawn.find(bridge.to).root, &bridge);
        }
        std::vector<std::uint32_t> open{drawn.find(closing.from).root};
        std::map<std::uint32_t, const Bridge*> reached_by{{open.front(), nullptr}};
        while (!open.empty()) {
            const std::uint32_t root = open.back();
            open.pop_back();
            for (auto [at, last] = bridges_at.equal_range(root); at != last; ++at) {
                const std::uint32_t next = across(*at->second, root);
                if (reached_by.emplace(next, at->second).second) open.push_back(next);
            }
        }
        std::vector<Gap> gaps{closing.gap};
        for (auto root = drawn.find(closing.to).root; const Bridge* bridge = reached_by.at(root);) {
            gaps.push_back(bridge->gap);
            root = across(*bridge, root);
        }
        return gaps;
    }

    const WallNetwork& walls_;
    std::span<const Segment> pieces_;
    Point middle_;
    Point mark_;
    bool is_mark_beyond_from_;
    std::pair<std::optional<std::uint32_t>, std::optional<std::uint32_t>> sides_;
    Forest forest_;
    std::priority_queue<Bridge, std::vector<Bridge>, std::greater<>> offers_;
};

}  // namespace

std::vector<Gap> find_leaks(const WallNetwork& walls, const Line& finish,
                            std::optional<Vec> start) {
    if (start && king_length(*start) > limits::coordinate) start.reset();
    return LeakFinder(walls, finish, start ? to_point(*start) : point_along(finish, 0.5))
        .close_road();
}

std::vector<Gap> find_infield_gaps(const WallNetwork& walls, const Line& finish, Point infield) {
    return LeakFinder(walls, finish, infield).close_infield();
}

}  // namespace racetrack
