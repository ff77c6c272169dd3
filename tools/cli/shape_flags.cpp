#include "tools/cli/shape_flags.hpp"

#include <fmt/core.h>

namespace racetrack::cli {
namespace {

std::string spelled(double number) {
    return fmt::format("{}", number);
}

std::string spelled(Vec node) {
    return to_string(node);
}

std::string spelled(const PixelLine& line) {
    return fmt::format("{},{},{},{}", line.from.x, line.from.y, line.to.x, line.to.y);
}

std::string spelled(Direction direction) {
    return direction == Direction::clockwise ? "clockwise" : "anticlockwise";
}

std::string spelled(Rgb colour) {
    return fmt::format("{:02x}{:02x}{:02x}", colour[0], colour[1], colour[2]);
}

}  // namespace

ShapeFlags shape_flags(const SourceOptions& load) {
    ShapeFlags flags;
    const auto add = [&](const char* name, const auto& value) {
        if (value) flags.emplace(name, spelled(*value));
    };
    add("goal", load.goal);
    add("width", load.width);
    add("cell-size", load.cell_size);
    add("square-size", load.picture.square_size);
    add("finish-line", load.picture.finish_line);
    add("start-line", load.picture.start_line);
    add("direction", load.picture.direction);
    add("wall-colour", load.picture.wall_colour);
    add("road-colour", load.picture.road_colour);
    add("finish-colour", load.picture.finish_colour);
    return flags;
}

}  // namespace racetrack::cli
