// How an outline's pen strokes hang together, and the checks that rest on that. All of them throw
// `TangledWalls`.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/track/draft.hpp"
#include "solver/track/segment_tree.hpp"

namespace racetrack {

/// The end of a stroke that touches no other piece of wall.
struct LooseEnd {
    Point at;
    Point outwards;  ///< The way that the pen would have gone on.
    std::uint32_t piece = 0;
    Part part;
};

/// The straight pieces of the walls. Throws `TangledWalls` if they lie in a pile, or once the
/// queries have taken too long.
class WallNetwork : public SegmentTree {
public:
    static constexpr const char* too_dense =
        "the walls overlap too much to be checked; draw each edge once";

    /// `outline` must outlive it.
    explicit WallNetwork(const Outline& outline);

    std::vector<LooseEnd> loose_ends() const;

    /// Whether walls alone lead from a piece of `some` to a piece of `others`.
    bool joins(std::span<const std::uint32_t> some, std::span<const std::uint32_t> others) const;

private:
    const Outline& outline_;
};

/// Whether `leg` crosses the ray from `origin` to the right. A ring round it does so an odd number
/// of times.
constexpr bool crosses_ray(const Segment& leg, Point origin) {
    return (leg.from.y > origin.y) != (leg.to.y > origin.y) &&
           (leg.side(origin) > 0) == (leg.to.y > leg.from.y);
}

/// A stroke that is missing, from a loose end to another wall or end.
struct Gap {
    Segment span;
    Part end;
};

/// Gaps, short ones for choice, that together would close a ring of walls round the middle of
/// `finish`, and round `start` too if that can be. Empty if no loose ends offer such a ring. This
/// only points at leaks; `find_road` decides.
std::vector<Gap> find_leaks(const WallNetwork& walls, const Line& finish, std::optional<Vec> start);

/// The same for a ring round `infield`, a point beyond one end of `finish`, that leaves the finish
/// out.
std::vector<Gap> find_infield_gaps(const WallNetwork& walls, const Line& finish, Point infield);

/// Checks an outline's walls and finish line, and finds its road: where that leaks, the road it
/// would have with the reported gaps closed.
void check_outline(Draft& draft);

/// Whether the road leads from the front of a wall-to-wall line round to its back, through
/// however narrow a neck.
bool road_leads_round(const Outline& outline, const Line& finish);

}  // namespace racetrack
