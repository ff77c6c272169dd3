#include "tools/web/question.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "solver/io/load.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"
#include "tools/web/guards.hpp"

namespace racetrack::web {
namespace {

using Kind = Json::Kind;

constexpr std::string_view expected_body = "the request's body must be a JSON object";

Text text_of(std::string_view body) {
    try {
        return {std::string(body), "request"};
    } catch (const InputError&) {
        throw Refusal(std::string(expected_body));
    }
}

Json object_in(const Text& text) {
    Draft faults;
    const std::optional<Json> root = Json::parse(text, faults);
    if (!root) throw Refusal(fmt::format("{}: {}", expected_body, faults.findings.at(0).message));
    if (root->kind() != Kind::object) throw Refusal(std::string(expected_body));
    return *root;
}

bool is_whole(const Json& value, std::int64_t least, std::int64_t most) {
    const double number = value.number();
    return value.kind() == Kind::number && number == std::floor(number) &&
           number >= static_cast<double>(least) && number <= static_cast<double>(most);
}

Vec node_of(const Json& value) {
    const std::vector<Json> parts = value.size() == 2 ? value.items() : std::vector<Json>{};
    const auto fits = [](const Json& part) {
        return is_whole(part, -limits::coordinate, limits::coordinate);
    };
    if (value.kind() != Kind::array || parts.size() != 2 || !std::ranges::all_of(parts, fits)) {
        throw Refusal(R"(each node in "cars" must be two whole numbers, as in [4, 7])");
    }
    return {static_cast<int>(parts[0].number()), static_cast<int>(parts[1].number())};
}

}  // namespace

Question::Question(std::string_view body, std::initializer_list<std::string_view> keys)
    : text_(text_of(body)), root_(object_in(text_)) {
    for (const Json& member : root_.items()) {
        if (std::ranges::find(keys, member.key()) != keys.end()) continue;
        throw Refusal(fmt::format("unknown key {}; the keys here are {}", in_quotes(member.key()),
                                  fmt::join(keys, ", ")));
    }
}

bool Question::has(std::string_view key) const {
    const auto value = root_.find(key);
    return value && value->kind() != Kind::null;
}

Json Question::require(std::string_view key, Kind kind, std::string_view what) const {
    const auto value = root_.find(key);
    if (!value || value->kind() != kind) throw Refusal(fmt::format("\"{}\" must be {}", key, what));
    return *value;
}

std::string Question::text(std::string_view key) const {
    return require(key, Kind::string, "the text of a file, as a string").text();
}

std::size_t Question::choice(std::string_view key,
                             std::span<const std::string_view> choices) const {
    const std::string what = fmt::format("one of {}", fmt::join(choices, ", "));
    const auto found = std::ranges::find(choices, require(key, Kind::string, what).text());
    if (found == choices.end()) throw Refusal(fmt::format("\"{}\" must be {}", key, what));
    return found - choices.begin();
}

bool Question::flag(std::string_view key) const {
    return has(key) && require(key, Kind::boolean, "true or false").text() == "true";
}

std::int64_t Question::whole(std::string_view key, std::int64_t least, std::int64_t most) const {
    const std::string what = fmt::format("a whole number from {} to {}", least, most);
    const Json value = require(key, Kind::number, what);
    if (!is_whole(value, least, most)) throw Refusal(fmt::format("\"{}\" must be {}", key, what));
    return static_cast<std::int64_t>(value.number());
}

std::int64_t Question::whole_or(std::int64_t otherwise, std::string_view key, std::int64_t least,
                                std::int64_t most) const {
    return has(key) ? whole(key, least, most) : otherwise;
}

std::uint64_t Question::seed() const {
    // JSON numbers are exact up to here.
    return whole("seed", 0, (std::int64_t{1} << 53) - 1);
}

Draft Question::draft() const {
    Draft draft = parse_draft(text("track"), "track");
    require_fit(draft);
    return draft;
}

Track Question::track() const {
    return make_track(draft());
}

Game Question::game(Starts starts) const {
    constexpr std::string_view what = "a list of one car or two, each a list of nodes";
    const Json list = require("cars", Kind::array, what);
    const std::vector<Json> cars = list.size() <= 2 ? list.items() : std::vector<Json>{};
    const auto is_list = [](const Json& car) { return car.kind() == Kind::array; };
    if (cars.empty() || !std::ranges::all_of(cars, is_list)) {
        throw Refusal(fmt::format("\"cars\" must be {}", what));
    }
    Game game;
    for (const Json& car : cars) {
        if (car.size() > limits::game_moves + 1) {
            throw Refusal(fmt::format("a car may make up to {} moves", limits::game_moves));
        }
        std::vector<Vec>& nodes = game.cars.emplace_back();
        for (const Json& node : car.items()) nodes.push_back(node_of(node));
    }
    const std::size_t first = game.cars.front().size();
    const std::size_t last = game.cars.back().size();
    if (first > 0 && last > 0) return game;
    if (starts == Starts::chosen) throw Refusal(R"(each of "cars" must begin with its start)");
    if (last > 0 || first > 1) {
        throw Refusal("the first car picks its start, then the second, and only then do they move");
    }
    return game;
}

void require_fit(const Draft& draft) {
    if (draft.layout.bounds().area() <= most_nodes) return;
    throw Refusal(fmt::format("the page takes tracks of up to {} million squares; use the command "
                              "line for this one",
                              most_nodes / 1'000'000),
                  413);
}

}  // namespace racetrack::web
