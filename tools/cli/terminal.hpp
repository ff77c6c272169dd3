#pragma once

namespace racetrack::cli {

/// What a stream can show.
struct Terminal {
    bool interactive = false;  ///< A terminal that can move its cursor.
    bool colour = false;       ///< That, and NO_COLOR is not set.
    int columns = 120;
};

Terminal terminal_of(int descriptor);

}  // namespace racetrack::cli
