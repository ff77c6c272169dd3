// The colours of every picture.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "solver/draw/scene.hpp"

namespace racetrack::draw::palette {

inline constexpr Colour page{0xfffefb};
inline constexpr Colour outside{0xf1eddf};
inline constexpr Colour road{0xffffff};
inline constexpr Colour ruling{0x4f8fc0, 0.2};
inline constexpr Colour main_ruling{0x4f8fc0, 0.42};
/// On paper, walls are pure black and gates pale: that is how a photo's reader tells them apart.
inline constexpr Colour printed_wall{0x000000};
inline constexpr double printed_gate_opacity = 0.4;
inline constexpr Colour ink{0x1f2a44};
inline constexpr Colour faint_ink{0x667085};
inline constexpr Colour start{0x15924f};
inline constexpr Colour checkpoint{0x0b8793};
inline constexpr Colour corridor{0xf5b81c};
inline constexpr Colour red_pen{0xd81b60};
/// By seat. The first two differ in lightness too, for a grey print.
inline constexpr std::array<Colour, 8> cars{{{0x1d4fc4},
                                             {0xe8710a},
                                             {0x0f8a5f},
                                             {0x8338c9},
                                             {0x0b9fb8},
                                             {0x8a5a2b},
                                             {0xb59a00},
                                             {0x3c4658}}};
// Over the user's own picture, which shows through.
inline constexpr Colour veil{0xffffff, 0.25};
inline constexpr Colour traced_road{0x3ddc97, 0.2};
inline constexpr Colour traced_wall{0x00a862, 0.9};

/// From blue at 0 to orange at 1. White figures are legible on all of them.
inline Colour speed(double share) {
    constexpr std::array<std::uint32_t, 4> stops{0x1d5fd6, 0x8338c9, 0xd81b60, 0xee7600};
    const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    Colour colour;
    for (const int shift : {0, 8, 16}) {
        const double channel = std::lerp(stops[below] >> shift & 0xff,
                                         stops[below + 1] >> shift & 0xff, place - below);
        colour.rgb |= static_cast<std::uint32_t>(std::lround(channel)) << shift;
    }
    return colour;
}

}  // namespace racetrack::draw::palette
