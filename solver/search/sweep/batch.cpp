#include "solver/search/sweep/batch.hpp"

namespace racetrack::sweep {

Shift::Shift(int direction) : columns{}, wrapped{}, rows{}, corners{}, sign(direction) {
    for (int index = 0; index < 64; ++index) {
        const Vec step = place_in_tile({}, index) * sign;
        columns.up.words[index] = step.x & 7;
        columns.down.words[index] = 8 - (step.x & 7);
        wrapped.words[index] = first_columns(step.x & 7);
        rows.up.words[index] = (step.y & 7) * 8;
        rows.down.words[index] = (-step.y & 7) * 8;
        corners[Message::whole].words[index] = ~Word{0};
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

}  // namespace racetrack::sweep
