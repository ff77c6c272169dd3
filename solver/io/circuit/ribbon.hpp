// A real circuit's road as a row of cross-sections, in squares. Rounding shapes the walls here, and
// decides no move.
#pragma once

#include <array>
#include <cmath>
#include <complex>
#include <optional>
#include <stdexcept>
#include <vector>

#include "solver/track/geometry.hpp"

namespace racetrack::circuit {

/// A place or a direction, with y down the page.
using Place = std::complex<double>;

inline double dot(Place a, Place b) {
    return a.real() * b.real() + a.imag() * b.imag();
}
inline double cross(Place a, Place b) {
    return a.real() * b.imag() - a.imag() * b.real();
}
inline Point rounded(Place p) {
    return round_to_point(p.real(), p.imag());
}

/// The two edges of the road, as indices.
inline constexpr int right = 0;
inline constexpr int left = 1;

struct Section {
    Place centre;
    std::array<double, 2> width{};  ///< To each edge.
    Place heading;                  ///< Of length 1.
    double distance = 0;            ///< From the first section, along the centre line.

    double full_width() const { return width[right] + width[left]; }
    Place outwards(int side) const { return heading * Place{0, side == right ? 1.0 : -1.0}; }
    Place edge(int side) const { return centre + outwards(side) * width[side]; }
};

/// The sections `first` to `last`, both included.
struct Stretch {
    int first = 0;
    int last = 0;

    bool contains(int section) const { return first <= section && section <= last; }
};

/// Two stretches that cross. Each reaches to where the two roads are well apart.
struct Junction {
    Place at;
    std::array<Stretch, 2> passes;
};

struct Ribbon {
    /// The first one lies in no junction.
    std::vector<Section> sections;
    std::vector<Junction> junctions;
    double length = 0;
    /// How far the first section had to move along the line to be clear of a junction.
    double start_moved = 0;

    int size() const { return static_cast<int>(sections.size()); }
    int wrapped(int index) const { return (index % size() + size()) % size(); }
    const Section& operator[](int index) const { return sections[wrapped(index)]; }
};

/// A centre line that gives no road. `what` is a message for the user.
class Unbuildable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The ribbon along `points`, of which only the centres and the widths count. Stretches that
/// overlap without crossing are narrowed until a wall fits between them; that work ends at the
/// first section left narrower than `useless_width`. Throws `Unbuildable`.
Ribbon make_ribbon(const std::vector<Section>& points, double useless_width);

/// For each section, whether its point on that edge is folded into the inside of a tight bend.
std::vector<bool> folded_points(const Ribbon& ribbon, int side);

/// Where `a` to `b` meets `c` to `d`, as a share of the way from `a`. Nothing if they are parallel.
std::optional<double> meeting(Place a, Place b, Place c, Place d);

}  // namespace racetrack::circuit
