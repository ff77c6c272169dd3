#include "solver/engine/calls/call.hpp"

#include <fmt/ranges.h>

#include "solver/io/games/game_file.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

std::string as_text(const Json& value) {
    std::vector<std::string> items;
    for (const Json& item : value.is_array() ? value : Json::array({value})) {
        // JSON does not tell 2 from 2.0.
        items.push_back(item.is_string()         ? item.get<std::string>()
                        : item.is_number_float() ? fmt::format("{}", item.get<double>())
                                                 : std::string(trim(to_line(item))));
    }
    return fmt::to_string(fmt::join(items, ","));
}

std::vector<Vec> nodes_in(const Json& list, const std::string& key) {
    const auto is_coordinate = [](const Json& part) {
        return part.is_number() && part == std::floor(part.get<double>()) &&
               std::abs(part.get<double>()) <= limits::coordinate;
    };
    if (!list.is_array()) throw RequestError("expected a list of nodes", {}, key);
    if (list.size() > limits::game_moves + 1)
        throw RequestError(fmt::format("a car may make up to {} moves", limits::game_moves));
    std::vector<Vec> nodes;
    for (const Json& node : list) {
        if (!node.is_array() || node.size() != 2 || !std::ranges::all_of(node, is_coordinate))
            throw RequestError("each node must be two whole numbers, as in [4, 7]", {}, key);
        nodes.push_back({node[0].get<int>(), node[1].get<int>()});
    }
    return nodes;
}

}  // namespace

Json parse_request(std::string_view text) try {
    // Far more than any request has. Past these, the parser's time or its stack would run away.
    constexpr int most_keys = 1000;
    int keys = 0;
    const auto guard = [&](int depth, Json::parse_event_t event, const Json& /*value*/) {
        keys +=
            event == Json::parse_event_t::key || event == Json::parse_event_t::object_start ? 1 : 0;
        if (depth <= limits::json_depth && keys <= most_keys) return true;
        throw RequestError("the request must be a JSON object, with fewer keys and brackets");
    };
    Json request = Json::parse(text, guard);
    if (!request.is_object()) throw RequestError("the request must be a JSON object");
    return request;
} catch (const Json::exception& fault) {
    throw RequestError(fmt::format("the request must be a JSON object: {:.200}", fault.what()));
}

void Call::declare_play(std::initializer_list<std::string_view> names, bool are_required) {
    Options all;
    play.declare(all);
    for (const std::string_view name : names)
        options.add(*all.find(name)).is_required = are_required;
}

void Call::read(std::initializer_list<std::string_view> other_keys) {
    if (std::ranges::count(other_keys, "track") > 0) {
        track.options.declare(options);
        track.input = input("track");
    }
    for (const auto& [key, value] : json_.items()) {
        if (key == "command" || std::ranges::count(other_keys, key) > 0) continue;
        if (!value.is_null() || options.find(key) == nullptr) options.set(key, as_text(value));
    }
    for (const Option& option : options.all()) {
        if (option.is_required && !has(option.name))
            throw RequestError("expected " + option.domain.words, {}, option.name);
    }
}

std::shared_ptr<const Reading> Call::reading() {
    read({"track"});
    return std::make_shared<Reading>(engine.read(track));
}

TrackHandle Call::open() {
    read({"track"});
    return engine.open(track);
}

OpenGame Call::game(bool has_begun) {
    play.race.declare(options);
    const bool has_starts = has("starts");
    read({"track", "cars", "starts", "luck"});
    Game nodes = cars();
    play.race.apply_to(nodes);
    if (has("luck")) nodes.luck = luck(nodes);
    const bool is_short = std::ranges::count(nodes.cars, std::vector<Vec>{}) > 0;
    if (is_short && has_begun) throw RequestError("each must begin with its start", {}, "cars");
    const auto size = [](const std::vector<Vec>& car) { return car.size(); };
    if (is_short && (!std::ranges::is_sorted(nodes.cars, std::greater(), size) ||
                     nodes.cars.front().size() > 1)) {
        throw RequestError(
            "the first car picks its start, then the second and the rest, and only then do "
            "they move");
    }
    TrackHandle open = engine.open(track);
    if (has_starts) open = with_starts(open, nodes_in(json_["starts"], "starts"));
    if (is_short) open = RaceStarts().added_to(open, nodes.cars.size());
    OpenGame game{.track = open,
                  .match = seat_players(open->referee, nodes, play.players),
                  .file = "cars",
                  .listed = nodes};
    game.match.replay(nodes);
    if (is_short) game.require_legal();
    return game;
}

Input Call::input(const std::string& key) const {
    if (!has(key) || !json_[key].is_string())
        throw RequestError("expected the text of a file, as a string", {}, key);
    return {key, json_[key].get<std::string>()};
}

double Call::think_seconds() {
    const double seconds = std::min(2.0, control.limits.seconds.value_or(2));
    deadline_.excuse(seconds);
    return seconds;
}

Game Call::cars() const {
    if (!has("cars") || !json_["cars"].is_array() || json_["cars"].empty() ||
        json_["cars"].size() > limits::cars)
        throw RequestError("expected a list of one to eight cars, each a list of nodes", {},
                           "cars");
    Game game;
    for (const Json& car : json_["cars"]) game.cars.push_back(nodes_in(car, "cars"));
    return game;
}

std::map<int, Luck> Call::luck(const Game& game) const {
    Game lucky{game.cars};
    for (const Json& item : json_["luck"]) {
        if (!json_["luck"].is_array() || !item.contains("move"))
            throw RequestError("expected a list, each item with one of a lone car's moves", {},
                               "luck");
        const auto node = [&](const char* key) {
            return item.contains(key)
                       ? std::optional(nodes_in(Json::array({item[key]}), "luck").front())
                       : std::nullopt;
        };
        if (const auto fault =
                add_luck(lucky, as_text(item["move"]), {node("target"), node("restart")}))
            throw RequestError(*fault, {}, "luck");
    }
    return lucky.luck;
}

}  // namespace racetrack
