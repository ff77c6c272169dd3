#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <cmath>
#include <ranges>
#include <set>

#include "solver/io/formats/formats.hpp"
#include "solver/io/games/game_file.hpp"
#include "solver/io/json.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

constexpr std::string_view version_key = "racetrack-game";
constexpr int latest_version = 2;
constexpr int rules_of_version_1 = 7;

using Kind = JsonValue::Kind;

std::string write_nodes(const std::vector<Vec>& nodes) {
    constexpr std::size_t nodes_a_line = 8;
    std::string text = "[";
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (i > 0) text += i % nodes_a_line == 0 ? ",\n     " : ", ";
        text += fmt::format("[{}, {}]", nodes[i].x, nodes[i].y);
    }
    return text + "]";
}

template <class Members>
std::string write_members(const Members& members, std::string_view separator) {
    const auto write = [](const auto& member) {
        return to_json_string(member.first) + ": " + to_json_string(member.second);
    };
    return fmt::to_string(fmt::join(members | std::views::transform(write), separator));
}

void require(bool holds, const JsonValue& value, const char* otherwise) {
    if (!holds) value.fail("bad-game", otherwise);
}

JsonValue as_object(const JsonValue& value) {
    require(value.kind() == Kind::object, value, "expected an object, in { }");
    std::set<std::string> keys;
    for (const JsonValue& item : value.items()) {
        if (keys.insert(item.key()).second) continue;
        item.fail("bad-game", fmt::format("{} is given twice; remove one", in_quotes(item.key())));
    }
    return value;
}

JsonValue member(const JsonValue& object, std::string_view key) {
    if (const auto found = object.find(key)) return *found;
    object.fail("bad-game", fmt::format("the key {} is missing here", in_quotes(key)));
}

std::string read_string(const JsonValue& value) {
    require(value.kind() == Kind::string, value, "expected text, in double quotes");
    return value.text();
}

std::vector<JsonValue> read_list(const JsonValue& value) {
    require(value.kind() == Kind::array && value.size() > 0, value,
            "expected a list, in [ ], that is not empty");
    if (value.size() > limits::game_moves + 1) value.fail("too-large", too_many_moves());
    return value.items();
}

Vec read_node(const JsonValue& node) {
    const auto fits = [](double part) {
        return part == std::floor(part) && std::abs(part) <= limits::coordinate + limits::speed;
    };
    const auto pair = node.first_pair();
    require(node.size() == 2 && pair && fits(pair->x) && fits(pair->y), node,
            "expected a node of the track as two whole numbers, such as [4, 7]");
    return {static_cast<int>(pair->x), static_cast<int>(pair->y)};
}

std::vector<Vec> read_nodes(const JsonValue& value) {
    std::vector<Vec> nodes;
    for (const JsonValue& node : read_list(value)) nodes.push_back(read_node(node));
    return nodes;
}

Rules read_rules(const JsonValue& value) {
    Rules rules;
    for (const JsonValue& item : as_object(value).items()) {
        const Option* option = rule_options().find(item.key());
        if (option == nullptr) {
            item.fail(
                "bad-game",
                fmt::format(
                    "the game has a rule {}, which a newer release may know; this one knows {}",
                    in_quotes(item.key()), rule_options().names()));
        }
        if (const auto fault = set_rule(rules, *option, item.text())) item.fail("bad-game", *fault);
    }
    return rules;
}

bool is_on(const JsonValue& object, std::string_view key) {
    const auto value = object.find(key);
    const auto is_true = value ? types::on_off().parse(value->text()) : false;
    if (!is_true) value->fail("bad-game", "expected true or false");
    return *is_true;
}

Seating read_seating(const JsonValue& value, std::size_t cars) {
    Seating seating;
    const JsonValue players = member(as_object(value), "players");
    for (const JsonValue& name : read_list(players)) seating.players.push_back(read_string(name));
    require(seating.players.size() == cars, players, "expected one player for each car");

    const JsonValue seed = member(value, "seed");
    const std::string text = seed.text();
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, seating.seed);
    require(error == std::errc{} && end == last, seed, "expected a whole number, 0 or more");
    seating.blocks = is_on(value, "blocks");
    return seating;
}

std::vector<Livery> read_liveries(const JsonValue& value, std::size_t cars) {
    const auto read = [](const JsonValue& livery, std::string_view key,
                         const Type<std::string>& type) {
        const auto item = as_object(livery).find(key);
        const auto text = type.parse(item ? read_string(*item) : "");
        if (!text) item->fail("bad-game", "expected " + type.words);
        return *text;
    };
    std::vector<Livery> liveries;
    for (const JsonValue& livery : read_list(value))
        liveries.push_back(
            {read(livery, "name", car_name_type()), read(livery, "colour", car_colour_type())});
    require(liveries.size() == cars, value, "expected one livery for each car");
    return liveries;
}

void read_luck(const JsonValue& value, Game& game) {
    for (const JsonValue& item : read_list(value)) {
        const JsonValue move = member(as_object(item), "move");
        Luck luck;
        if (const auto target = item.find("target")) luck.target = read_node(*target);
        if (const auto restart = item.find("restart")) luck.restart = read_node(*restart);
        if (const auto fault = add_luck(game, move.text(), luck)) move.fail("bad-game", *fault);
    }
}

std::string write_luck(const std::pair<const int, Luck>& entry) {
    const auto node = [](std::string_view key, const std::optional<Vec>& at) {
        return at ? fmt::format(R"(, "{}": [{}, {}])", key, at->x, at->y) : "";
    };
    return fmt::format(R"({{"move": {}{}{}}})", entry.first, node("target", entry.second.target),
                       node("restart", entry.second.restart));
}

std::string write_livery(const Livery& livery) {
    return '{' + write_members(Settings{{"name", livery.name}, {"colour", livery.colour}}, ", ") +
           '}';
}

/// The options that version 1 does not have come last, and are written only if they are set.
Settings saved_rules(const Rules& rules) {
    Settings settings = settings_of(rules);
    const auto is_usual = [](const auto& rule) {
        return rule_options().find(rule.first)->get() == rule.second;
    };
    settings.erase(std::remove_if(settings.begin() + rules_of_version_1, settings.end(), is_usual),
                   settings.end());
    return settings;
}

}  // namespace

SavedGame make_saved_game(const Layout& layout, Game game, std::optional<Seating> seating) {
    std::vector<Vec> starts = layout.starts;
    for (const std::vector<Vec>& car : game.cars) {
        if (std::ranges::find(starts, car.front()) == starts.end()) starts.push_back(car.front());
    }
    return {.track_name = tidy_name(layout.name),
            .fingerprint = fingerprint(layout),
            .rules = layout.rules,
            .starts = std::move(starts),
            .game = std::move(game),
            .seating = std::move(seating)};
}

std::optional<std::string> add_luck(Game& game, std::string_view move, Luck luck) {
    if (game.cars.size() != 1) return "luck is for a game of one car";
    const int number = to_number<int>(move).value_or(0);
    if (number < 1 || number >= std::ssize(game.cars[0]) || !game.luck.emplace(number, luck).second)
        return "expected the number of one of the car's moves, and each once";
    return std::nullopt;
}

std::string write_saved_game(const SavedGame& saved) {
    const std::string flags =
        saved.flags.empty() ? "" : R"(, "flags": {)" + write_members(saved.flags, ", ") + "}";
    const std::string text =
        saved.track_text.empty() ? "" : ",\n    \"text\": " + to_json_string(saved.track_text);
    const Game& game = saved.game;
    const Settings rules = saved_rules(saved.rules);
    const bool blocks = saved.seating && saved.seating->blocks;
    const bool fits_version_1 = rules.size() == rules_of_version_1 && game.cars.size() <= 2 &&
                                !game.races_on && game.liveries.empty();
    std::vector<std::string> members{
        fmt::format(R"("{}": {})", version_key, fits_version_1 ? 1 : latest_version),
        fmt::format(R"("track": {{"name": {}, "fingerprint": {}{}{}}})",
                    to_json_string(saved.track_name), to_json_string(saved.fingerprint), flags,
                    text),
        "\"rules\": {\n    " + write_members(rules, ",\n    ") + "\n  }",
        R"("starts": )" + write_nodes(saved.starts),
        fmt::format("\"cars\": [\n    {}\n  ]",
                    fmt::join(saved.game.cars | std::views::transform(write_nodes), ",\n    "))};
    if (!game.luck.empty()) {
        members.push_back(
            fmt::format("\"luck\": [\n    {}\n  ]",
                        fmt::join(game.luck | std::views::transform(write_luck), ",\n    ")));
    }
    if (game.races_on) members.emplace_back(R"("race_on": true)");
    if (!game.liveries.empty()) {
        members.push_back(
            fmt::format("\"liveries\": [\n    {}\n  ]",
                        fmt::join(game.liveries | std::views::transform(write_livery), ",\n    ")));
    }
    if (saved.seating) {
        // The seed is text, since many JSON readers would round a number of 64 bits.
        members.push_back(fmt::format(
            R"("play": {{"players": [{}], "seed": "{}"{}}})",
            fmt::join(saved.seating->players | std::views::transform(to_json_string), ", "),
            saved.seating->seed, blocks ? R"(, "blocks": true)" : ""));
    }
    return fmt::format("{{\n  {}\n}}\n", fmt::join(members, ",\n  "));
}

bool looks_like_saved_game(const Text& text) {
    const std::string_view all = trim(text.all());
    return all.starts_with('{') && all.find(fmt::format("\"{}\":", version_key)) < all.size();
}

std::string text_to_carry(const Layout& layout) {
    // A game in play is saved after every move.
    return native_text_within(1 << 20, layout);
}

// Unknown keys are left for later releases to use, except among the rules.
SavedGame read_saved_game(const Text& text) {
    const JsonValue root = JsonValue::parse(text);
    const auto version = root.find(version_key);
    if (!version && root.find("racetrack")) {
        root.fail("not-a-game", "this is a track, not a game; name the track first");
    }
    if (!version) {
        text.fail("not-a-game", "this JSON is not a saved game; solving or playing can save one",
                  root.place(), {{"save"}});
    }
    version->check_version("bad-game", latest_version);

    const JsonValue track = as_object(member(as_object(root), "track"));
    SavedGame saved{.track_name = tidy_name(read_string(member(track, "name"))),
                    .fingerprint = read_string(member(track, "fingerprint")),
                    .rules = read_rules(member(root, "rules")),
                    .starts = read_nodes(member(root, "starts"))};
    if (const auto carried = track.find("text")) saved.track_text = read_string(*carried);
    if (const auto flags = track.find("flags")) {
        for (const JsonValue& item : as_object(*flags).items())
            saved.flags[item.key()] = read_string(item);
    }
    const JsonValue cars = member(root, "cars");
    for (const JsonValue& car : read_list(cars)) saved.game.cars.push_back(read_nodes(car));
    require(cars.size() <= limits::cars, cars, "a game has eight cars at most");
    saved.game.races_on = is_on(root, "race_on") && cars.size() == 2;
    if (const auto luck = root.find("luck")) read_luck(*luck, saved.game);
    if (const auto liveries = root.find("liveries"))
        saved.game.liveries = read_liveries(*liveries, cars.size());
    if (const auto play = root.find("play")) saved.seating = read_seating(*play, cars.size());
    return saved;
}

}  // namespace racetrack
