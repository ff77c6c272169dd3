// From the lines of a map, in degrees, to one circuit: pieces are joined, a circuit is chosen, and
// its first lap becomes the centre line.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "solver/io/load_options.hpp"
#include "solver/io/text.hpp"
#include "solver/track/draft.hpp"

namespace racetrack::circuit {

struct MapLine {
    std::string name;
    /// Longitude as x and latitude as y, in degrees.
    std::vector<Spot> positions;
    /// Where the file holds a position.
    std::function<SourcePlace(std::size_t)> place_of;
    /// By a receiver, whose positions scatter.
    bool is_recorded = false;
    /// It goes on from the line before, after a pause.
    bool is_resumed = false;
};

/// Fails as the readers do.
class Map {
public:
    /// Both must outlive it.
    Map(const Text& text, const LoadOptions& options) : text_(text), options_(options) {}

    /// Refuses a line of so many positions if it would pass a limit. `add` does so too.
    void check_room(std::size_t positions) const;
    void add(MapLine line);
    bool is_empty() const { return lines_.empty(); }

    void build(Draft& draft) const;

private:
    const Text& text_;
    const LoadOptions& options_;
    std::vector<MapLine> lines_;
    std::size_t positions_ = 0;
};

}  // namespace racetrack::circuit
