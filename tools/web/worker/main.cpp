// The engine in a browser's worker. worker.js writes a request into `room_for` and calls `answer`,
// which prints a line of JSON for each report of progress, and one for the result.
#include <cstdio>

#include "tools/web/service.hpp"

namespace racetrack::web {
namespace {

std::string request;
std::string file;

void print(const Json& json) {
    std::fputs(to_line(json).c_str(), stdout);
    std::fflush(stdout);
}

/// The engine cannot paint. It gives an SVG for a PNG, and the page asks again with the pixels.
Pictures painted_by_the_page() {
    Pictures pictures = with_pictures();
    pictures.to_png = [](const auto& scene) {
        return file.empty() ? with_pictures().to_png(scene) : file;
    };
    return pictures;
}

/// A line of JSON, and after it any file.
Json answer_to(std::string bytes) try {
    static Engine engine(setup_with(painted_by_the_page()));
    const std::size_t end_of_line = bytes.find('\n');
    Json question = parse_request(bytes.substr(0, end_of_line));
    file = std::move(bytes.erase(0, end_of_line + 1));
    const std::string command = question.value("command", "");
    if (command == "about") return merged(about_service(engine), {{"prints", true}});
    for (const auto& [name, text] : bundled_tracks()) {
        if (command == "bundled" && question["name"] == name)
            return {{"type", "track"}, {"bytes", text}};
    }
    if (command == "open") question["track"] = std::exchange(file, {});
    Json result = engine.answer(
        question, {usual_limits, {}, [](const Progress& progress) { print(json_of(progress)); }});
    if (!file.empty() && result.contains("bytes")) {
        const std::string png = result["bytes"];
        result["bytes"] = std::vector<std::uint8_t>(png.begin(), png.end());
    }
    return result;
} catch (const std::exception&) {
    return failure_in_hand();
}

}  // namespace

extern "C" char* room_for(std::size_t bytes) {
    request.resize(bytes);
    return request.data();
}

extern "C" void answer() {
    print(answer_to(std::exchange(request, {})));
}

}  // namespace racetrack::web
