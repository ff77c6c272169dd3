#include "racetrack/search/sweep/batch.hpp"

namespace racetrack::sweep {

Shift::Shift(int direction) : columns{}, wrapped{}, rows{}, corners{}, sign(direction) {
    for (int index = 0; index < 64; ++index) {
        const Vec step = place_in_tile({}, index) * sign;
        columns.words[index] = step.x & 7;
        wrapped.words[index] = first_columns(step.x & 7);
        rows.words[index] = (step.y & 7) * 8;
        for (int node = 0; node < 64; ++node) {
            const Vec end = place_in_tile({}, node) + step;
            const Vec corner = tile_of(end) * sign;
            corners[corner.y * 2 + corner.x].words[index] |= bit_in_tile(end);
        }
    }
}

const Shift& forwards() {
    static const Shift shift(1);
    return shift;
}

const Shift& backwards() {
    static const Shift shift(-1);
    return shift;
}

const BitBlock& everything() {
    static constexpr BitBlock block = [] {
        BitBlock full{};
        full.words.fill(~Word{0});
        return full;
    }();
    return block;
}

}  // namespace racetrack::sweep
