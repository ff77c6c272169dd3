// The segments are cut wherever they meet. Each piece has two sides, and turning the same way at
// every junction strings the sides into closed walks. A ray to the left from each connected group
// of segments then tells which walks border the same region.
#include "solver/track/arrangement.hpp"

#include <fmt/core.h>

#include <boost/pending/disjoint_sets.hpp>
#include <numeric>
#include <tuple>

namespace racetrack {
namespace {

using Index = std::uint32_t;
using DisjointSets = boost::disjoint_sets_with_storage<>;

/// Twice a point, so that the middle of a segment is whole.
constexpr Point doubled(Point p) {
    return p + p;
}

/// Orders directions by their angle, starting from straight left.
bool turns_earlier(Point a, Point b) {
    const auto half = [](Point d) { return d.y > 0 || (d.y == 0 && d.x > 0); };
    return half(a) != half(b) ? half(b) : cross(a, b) > 0;
}

/// An end of a segment, or a place where it meets another.
struct Stop {
    Index segment = 0;
    Instant at;

    friend std::strong_ordering operator<=>(const Stop&, const Stop&) = default;
};

/// Side 2i runs from stop i to stop i + 1, and side 2i + 1 runs back. A side borders the region
/// where its `Segment::side` is negative: for one that runs down the page, that of greater x.
class Arrangement {
public:
    /// The segments are `without_overlaps`, have a length, and are sorted by their lower ends.
    explicit Arrangement(std::vector<Segment> segments)
        : tree_(std::move(segments),
                "the walls lie too densely to find the road between them; remove any hatching") {
        const auto contacts = find_contacts();
        place_stops(contacts);
        DisjointSets junctions(stops_.size());
        DisjointSets connected(segments_.size());
        for (const auto& [a, b] : contacts) {
            junctions.union_set(index_of(a), index_of(b));
            connected.union_set(a.segment, b.segment);
        }
        const std::vector<Index> leftward = link_sides(junctions);
        std::vector<bool> is_placed(segments_.size());
        for (Index segment = 0; segment < segments_.size(); ++segment) {
            // The lowest segment of a group starts at its leftmost point.
            if (is_placed[connected.find_set(segment)]) continue;
            is_placed[connected.find_set(segment)] = true;
            regions_.union_set(leftward[junctions.find_set(first_stop_[segment])],
                               side_left_of(doubled(segments_[segment].from)));
        }
    }

    std::optional<std::vector<Boundary>> region_around(Point doubled_point) {
        const Index region = regions_.find_set(side_left_of(doubled_point));
        if (region == regions_.find_set(outside())) return std::nullopt;
        std::vector<Boundary> walks;
        std::vector<bool> walked(next_.size());
        for (Index first = 0; first < next_.size(); ++first) {
            if (walked[first] || regions_.find_set(first) != region) continue;
            Boundary& walk = walks.emplace_back();
            for (Index side = first; !walked[side]; side = next_[side]) {
                walked[side] = true;
                const Stop& from = stops_[origin(side)];
                walk.push_back({segments_[from.segment], from.at, stops_[origin(side ^ 1)].at,
                                regions_.find_set(side ^ 1) == region});
            }
        }
        return walks;
    }

private:
    using Contacts = std::vector<std::pair<Stop, Stop>>;

    static Index origin(Index side) { return (side + 1) / 2; }
    /// Stands for the unbounded region.
    Index outside() const { return 2 * stops_.size(); }

    Point direction(Index side) const {
        const Segment& segment = segments_[stops_[side / 2].segment];
        return side % 2 == 0 ? segment.to - segment.from : segment.from - segment.to;
    }

    /// The first stop that does not come before `stop`.
    Index index_of(const Stop& stop) const {
        return std::lower_bound(stops_.begin() + first_stop_[stop.segment],
                                stops_.begin() + first_stop_[stop.segment + 1], stop) -
               stops_.begin();
    }

    Contacts find_contacts() {
        Contacts contacts;
        for (Index a = 0; a < segments_.size(); ++a) {
            tree_.for_each_contact(segments_[a], [&](Index b, Instant at) {
                if (b > a)
                    contacts.push_back({{a, at}, {b, *first_contact(segments_[b], segments_[a])}});
            });
            if (contacts.size() > limits::wall_contacts) {
                throw TangledWalls(
                    fmt::format("the walls touch or cross each other in more than {} places; draw "
                                "each edge of the road once",
                                limits::wall_contacts));
            }
        }
        return contacts;
    }

    void place_stops(const Contacts& contacts) {
        for (Index segment = 0; segment < segments_.size(); ++segment) {
            stops_.insert(stops_.end(), {{segment, {0, 1}}, {segment, {1, 1}}});
        }
        for (const auto& [a, b] : contacts) {
            for (const Stop& stop : {a, b}) {
                const auto [part, whole] = stop.at;
                if (part != 0 && part != whole) stops_.push_back(stop);
            }
        }
        std::sort(stops_.begin(), stops_.end());
        stops_.erase(std::unique(stops_.begin(), stops_.end()), stops_.end());
        first_stop_.assign(segments_.size() + 1, stops_.size());
        for (Index i = stops_.size(); i-- > 0;) first_stop_[stops_[i].segment] = i;
    }

    /// Strings the sides into walks. Returns, for each junction, a side that borders whatever lies
    /// just left of it.
    std::vector<Index> link_sides(DisjointSets& junctions) {
        std::vector<std::pair<Index, Index>> exits;  // A junction, and a side that leaves it.
        for (Index side = 0; side + 2 < outside(); ++side) {
            if (stops_[side / 2].segment == stops_[side / 2 + 1].segment) {
                exits.emplace_back(junctions.find_set(origin(side)), side);
            }
        }
        std::ranges::sort(exits, [&](const auto& a, const auto& b) {
            if (a.first != b.first) return a.first < b.first;
            return turns_earlier(direction(a.second), direction(b.second));
        });

        next_.resize(outside());
        regions_ = DisjointSets(outside() + 1);
        std::vector<Index> leftward(stops_.size());
        for (std::size_t i = 0; i < exits.size(); ++i) {
            const auto [junction, side] = exits[i];
            if (i == 0 || exits[i - 1].first != junction) leftward[junction] = side;
            const bool is_last = i + 1 == exits.size() || exits[i + 1].first != junction;
            next_[side ^ 1] = is_last ? leftward[junction] : exits[i + 1].second;
            regions_.union_set(side ^ 1, next_[side ^ 1]);
        }
        return leftward;
    }

    /// The side that a ray to the left meets first. The ray runs a hair below the point, so it
    /// meets no junction.
    Index side_left_of(Point doubled_point) {
        const std::int64_t y = doubled_point.y;
        const Instant start{doubled_point.x, 1};
        struct Hit {
            Instant x;
            Instant slope;
            Index segment;
        };
        std::optional<Hit> nearest;
        const auto on_the_way = [&](const Extent& extent) {
            return 2 * extent.min.y <= y && y < 2 * extent.max.y &&
                   2 * extent.min.x < doubled_point.x &&
                   (!nearest || Instant{2 * extent.max.x, 1} >= nearest->x);
        };
        tree_.search(on_the_way, [&](Index index) {
            const Segment down = downwards(segments_[index]);
            const Point d = down.to - down.from;
            const Hit hit{
                {2 * down.from.x * d.y + (y - 2 * down.from.y) * d.x, d.y}, {d.x, d.y}, index};
            if (hit.x < start &&
                (!nearest || std::tie(hit.x, hit.slope) > std::tie(nearest->x, nearest->slope))) {
                nearest = hit;
            }
        });
        if (!nearest) return outside();

        const Segment& segment = segments_[nearest->segment];
        const std::int64_t drop = segment.to.y - segment.from.y;
        const Instant at{std::abs(y - 2 * segment.from.y), 2 * std::abs(drop)};
        const Index stop = index_of({nearest->segment, at});
        if (drop < 0) return 2 * stop - 1;
        return 2 * (stops_[stop].at == at ? stop : stop - 1);
    }

    SegmentTree tree_;
    const std::vector<Segment>& segments_ = tree_.segments();
    std::vector<Stop> stops_;        ///< Sorted.
    std::vector<Index> first_stop_;  ///< Of each segment, and the end of the last's.
    std::vector<Index> next_;        ///< The side that follows each in its walk.
    DisjointSets regions_;           ///< Of sides.
};

}  // namespace

std::vector<Segment> without_overlaps(std::span<const Segment> segments) {
    struct OnStraight {
        std::pair<Point, std::int64_t> straight;
        Segment segment;
    };
    std::vector<OnStraight> sorted;
    for (const Segment& segment : segments) {
        const auto [from, to] = std::minmax(segment.from, segment.to);
        const std::int64_t divisor =
            std::max<std::int64_t>(1, std::gcd(to.x - from.x, to.y - from.y));
        const Point direction{(to.x - from.x) / divisor, (to.y - from.y) / divisor};
        sorted.push_back({{direction, cross(direction, from)}, {from, to}});
    }
    std::ranges::sort(sorted, {},
                      [](const OnStraight& s) { return std::tie(s.straight, s.segment.from); });
    std::vector<Segment> merged;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        const auto& [straight, segment] = sorted[i];
        if (i > 0 && straight == sorted[i - 1].straight && segment.from <= merged.back().to) {
            merged.back().to = std::max(merged.back().to, segment.to);
        } else {
            merged.push_back(segment);
        }
    }
    return merged;
}

std::optional<std::vector<Boundary>> region_around(std::span<const Segment> segments,
                                                   const Segment& probe) {
    const Point middle = probe.from + probe.to;
    for (const auto& [from, to] : segments) {
        if (first_contact({middle, middle}, {doubled(from), doubled(to)})) return std::nullopt;
    }
    std::vector<Segment> merged = without_overlaps(segments);
    std::erase_if(merged, [](const Segment& segment) { return segment.from == segment.to; });
    std::ranges::sort(merged, {}, &Segment::from);
    return Arrangement(std::move(merged)).region_around(middle);
}

}  // namespace racetrack
