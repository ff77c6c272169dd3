#include <iostream>
#include <racetrack/racetrack.hpp>

int main(int count, char** words) try {
    const auto track = racetrack::api::Track::load(count > 1 ? words[1] : "-");
    std::cout << track.solve().moves << " moves\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
