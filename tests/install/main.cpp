#include <iostream>
#include <racetrack/racetrack.hpp>

int main(int count, char** words) try {
    const auto lap = racetrack::api::Track::load(count > 1 ? words[1] : "-").solve();
    std::cout << (lap.line.empty() ? "no line" : std::to_string(lap.moves) + " moves") << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
