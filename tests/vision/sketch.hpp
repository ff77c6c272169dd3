// What someone drew on a page, in squares.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "solver/vision/curve.hpp"
#include "solver/vision/picture.hpp"

namespace racetrack::testing {

using picture::Curve;

/// The same numbers from every standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
    }
    int below(int count) { return static_cast<int>(between(0, count)); }
    bool chance(double probability) { return between(0, 1) < probability; }

private:
    std::mt19937_64 engine_;
};

struct Nib {
    Rgb colour{};
    double width = 0.1;
    /// The share of its colour that the faintest stretch has.
    double faintest = 0.7;
    double grain = 0;
};

inline constexpr Nib blue_biro{{35, 45, 140}, 0.08, 0.55, 0.1};
inline constexpr Nib black_biro{{30, 30, 35}, 0.08, 0.6, 0.1};
inline constexpr Nib pencil{{85, 85, 88}, 0.11, 0.65, 0.3};
inline constexpr Nib red_marker{{190, 30, 40}, 0.2, 0.7};
inline constexpr Nib green_marker{{20, 135, 60}, 0.24, 0.7};
inline constexpr Nib black_marker{{25, 25, 25}, 0.28, 0.85};

struct PenLine {
    Curve points;
    Nib nib;
};

struct Writing {
    std::string text;
    Spot at;
    Nib nib;
};

struct Sketch {
    Vec page{40, 30};
    std::vector<PenLine> lines;
    std::vector<Writing> writing;

    void add_arrow(Spot tail, Spot tip, const Nib& nib);
};

struct SketchedTrack {
    Sketch sketch;
    Layout truth;
};

/// A circuit with, by chance, pen lifts, an arrow, writing, a race and part of another drawing.
SketchedTrack random_sketch(std::uint64_t seed);

/// Part of an ellipse. Angles are in turns, clockwise from the right.
Curve arc(Spot centre, Spot radii, double from = 0, double to = 1);

}  // namespace racetrack::testing
