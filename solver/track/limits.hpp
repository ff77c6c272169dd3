// How large a track may be. The integer types of the referee and the searches rest on these.
#pragma once

#include <cstddef>
#include <cstdint>

namespace racetrack::limits {

inline constexpr std::size_t file_bytes = std::size_t{128} << 20;
/// A pipe does not tell its size, so this much is held before it can be refused.
inline constexpr std::size_t piped_bytes = std::size_t{64} << 20;
/// The largest coordinate, in squares and of either sign, and so the longest side of a grid.
inline constexpr int coordinate = 500'000;
/// Cells of a grid, or nodes in the box around an outline.
inline constexpr std::int64_t cells = 256'000'000;
inline constexpr std::size_t wall_points = 1'000'000;
/// Pairs of wall pieces that touch or cross. Each corner of a wall is one.
inline constexpr std::size_t wall_contacts = 2'000'000;
/// Steps of each stage of finding the road. Only dense hatching needs more.
inline constexpr std::int64_t road_steps = 200'000'000;
inline constexpr int laps = 1000;
/// Turns missed after a crash.
inline constexpr int penalty = 100;
inline constexpr int cars = 8;
/// Characters of a car's name.
inline constexpr int name_length = 24;
inline constexpr int checkpoints = 1000;
/// Each one doubles the states.
inline constexpr int checkpoints_in_any_order = 16;
/// A velocity component. No car gets this fast from rest within `coordinate`.
inline constexpr int speed = 1500;
/// Options and prose above a grid.
inline constexpr int header_lines = 1000;
inline constexpr int json_depth = 32;
inline constexpr std::size_t game_bytes = std::size_t{32} << 20;
/// Of one car.
inline constexpr std::size_t game_moves = 500'000;
/// Of a picture.
inline constexpr std::int64_t pixels = 100'000'000;

}  // namespace racetrack::limits
