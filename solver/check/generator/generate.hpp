// Random circuits that pass `check`.
#pragma once

#include <cstdint>

#include "solver/search/context.hpp"
#include "solver/track/track.hpp"

namespace racetrack {

struct GenerateOptions {
    static constexpr int longest_side = 1000;
    static constexpr int least_width = 2;
    static constexpr int most_width = 20;
    static constexpr int most_twistiness = 10;

    std::uint64_t seed = 0;
    /// The paper, in squares. The default fits a sheet of A4 with 5 mm squares.
    Vec size{40, 56};
    /// Of the road, in squares.
    int width = 4;
    /// From 0, a plain ring, to as many bends as fit.
    int twistiness = 5;
};

/// One circuit, as both kinds of track.
struct Generated {
    Track outline;
    Track grid;
};

/// The same options give the same circuit on every machine. Neither track has an error, and of the
/// circuits tried it has the fewest warnings. Throws `RequestError`, with the cure, for
/// options that no circuit meets, and `LimitReached`.
Generated generate(const GenerateOptions& options, SearchContext& context);

}  // namespace racetrack
