#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <cmath>
#include <set>

#include "solver/io/games/game_file.hpp"
#include "solver/io/json.hpp"
#include "solver/io/settings.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

constexpr std::string_view version_key = "racetrack-game";
constexpr int version = 1;

using Kind = Json::Kind;

std::string write_nodes(const std::vector<Vec>& nodes) {
    constexpr std::size_t nodes_a_line = 8;
    std::string text = "[";
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (i > 0) text += i % nodes_a_line == 0 ? ",\n     " : ", ";
        text += fmt::format("[{}, {}]", nodes[i].x, nodes[i].y);
    }
    return text + "]";
}

std::string write_rules(const Rules& rules) {
    std::vector<std::string> members;
    for (const auto& [name, value] : settings_of(rules)) {
        members.push_back(fmt::format(R"("{}": "{}")", name, value));
    }
    return fmt::format("{{\n    {}\n  }}", fmt::join(members, ",\n    "));
}

/// As one more member of an object, or nothing.
std::string write_flags(const std::map<std::string, std::string>& flags) {
    std::vector<std::string> members;
    members.reserve(flags.size());
    for (const auto& [name, value] : flags) {
        members.push_back(fmt::format("{}: {}", to_json_string(name), to_json_string(value)));
    }
    return flags.empty() ? "" : fmt::format(R"(, "flags": {{{}}})", fmt::join(members, ", "));
}

template <class Item, class Write>
std::vector<std::string> write_each(const std::vector<Item>& items, Write write) {
    std::vector<std::string> texts(items.size());
    std::ranges::transform(items, texts.begin(), write);
    return texts;
}

/// Unknown keys are left for later releases to use, except among the rules.
class Reader {
public:
    explicit Reader(const std::string& file) : file_(file) {}

    SavedGame read(const Json& root) const {
        check_version(root);
        check_object(root);
        const Json track = member(root, "track");
        check_object(track);
        SavedGame saved{.track_name = tidy_name(read_string(member(track, "name"))),
                        .fingerprint = read_string(member(track, "fingerprint")),
                        .flags = read_flags(track),
                        .rules = read_rules(member(root, "rules")),
                        .starts = read_nodes(member(root, "starts"))};
        const Json cars = member(root, "cars");
        for (const Json& car : read_list(cars)) saved.game.cars.push_back(read_nodes(car));
        if (saved.game.cars.size() > 2) fail(cars, "a game has one car or two");
        if (const auto play = root.find("play")) {
            saved.seating = read_seating(*play, saved.game.cars.size());
        }
        return saved;
    }

private:
    [[noreturn]] void fail(const Json& where, std::string message,
                           std::string code = "bad-game") const {
        throw InputError(
            file_,
            {{.code = std::move(code), .message = std::move(message), .source = where.place()}});
    }

    void check_version(const Json& root) const {
        const auto stated = root.find(version_key);
        if (!stated) {
            fail(root,
                 root.find("racetrack") ? "this is a track, not a game; name the track first"
                                        : "this JSON is not a saved game; --save FILE writes one",
                 "not-a-game");
        }
        if (stated->number() > version) {
            fail(*stated,
                 fmt::format("the game is in format {}, and this release reads up to format {}; "
                             "use a newer release of racetrack",
                             stated->number(), version),
                 "newer-version");
        }
        if (stated->number() != version) fail(*stated, "expected the format's version, 1");
    }

    void check_object(const Json& value) const {
        if (value.kind() != Kind::object) fail(value, "expected an object, in { }");
        std::set<std::string> keys;
        for (const Json& item : value.items()) {
            if (!keys.insert(item.key()).second) {
                fail(item, fmt::format("{} is given twice; remove one", in_quotes(item.key())));
            }
        }
    }

    Json member(const Json& object, std::string_view key) const {
        const auto found = object.find(key);
        if (!found) fail(object, fmt::format("the key {} is missing here", in_quotes(key)));
        return *found;
    }

    std::string read_string(const Json& value) const {
        if (value.kind() != Kind::string) fail(value, "expected text, in double quotes");
        return value.text();
    }

    std::vector<Json> read_list(const Json& value) const {
        std::vector<Json> items = value.items();
        if (value.kind() != Kind::array || items.empty()) {
            fail(value, "expected a list, in [ ], that is not empty");
        }
        if (items.size() > limits::game_moves + 1) {
            fail(value, too_many_moves(), "too-large");
        }
        return items;
    }

    std::vector<Vec> read_nodes(const Json& value) const {
        const auto is_coordinate = [](const Json& part) {
            return part.kind() == Kind::number && part.number() == std::floor(part.number()) &&
                   std::abs(part.number()) <= limits::coordinate + limits::speed;
        };
        std::vector<Vec> nodes;
        for (const Json& node : read_list(value)) {
            const std::vector<Json> parts = node.items();
            if (node.kind() != Kind::array || parts.size() != 2 ||
                !std::ranges::all_of(parts, is_coordinate)) {
                fail(node, "expected a node of the track as two whole numbers, such as [4, 7]");
            }
            nodes.push_back(
                {static_cast<int>(parts[0].number()), static_cast<int>(parts[1].number())});
        }
        return nodes;
    }

    std::map<std::string, std::string> read_flags(const Json& track) const {
        std::map<std::string, std::string> flags;
        const auto object = track.find("flags");
        if (!object) return flags;
        check_object(*object);
        for (const Json& item : object->items()) flags.emplace(item.key(), read_string(item));
        return flags;
    }

    Rules read_rules(const Json& value) const {
        check_object(value);
        Rules rules;
        for (const Json& item : value.items()) {
            const Option* option = rule_options().find(item.key());
            if (option == nullptr) {
                fail(item, fmt::format("the game has a rule {}, which a newer release may know; "
                                       "this one knows {}",
                                       in_quotes(item.key()), rule_options().names()));
            }
            if (const auto fault = set_rule(rules, *option, item.text())) fail(item, *fault);
        }
        return rules;
    }

    Seating read_seating(const Json& value, std::size_t cars) const {
        check_object(value);
        Seating seating;
        const Json players = member(value, "players");
        for (const Json& name : read_list(players)) seating.players.push_back(read_string(name));
        if (seating.players.size() != cars) fail(players, "expected one player for each car");

        const Json seed = member(value, "seed");
        const std::string digits = seed.text();
        const char* last = digits.data() + digits.size();
        const auto [end, error] = std::from_chars(digits.data(), last, seating.seed);
        if (error != std::errc{} || end != last) fail(seed, "expected a whole number, 0 or more");
        return seating;
    }

    const std::string& file_;
};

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

std::string write_saved_game(const SavedGame& saved) {
    std::vector<std::string> members{
        fmt::format(R"("{}": {})", version_key, version),
        fmt::format(R"("track": {{"name": {}, "fingerprint": {}{}}})",
                    to_json_string(saved.track_name), to_json_string(saved.fingerprint),
                    write_flags(saved.flags)),
        R"("rules": )" + write_rules(saved.rules), R"("starts": )" + write_nodes(saved.starts),
        fmt::format("\"cars\": [\n    {}\n  ]",
                    fmt::join(write_each(saved.game.cars, write_nodes), ",\n    "))};
    if (saved.seating) {
        // The seed is text, since many JSON readers would round a number of 64 bits.
        members.push_back(
            fmt::format(R"("play": {{"players": [{}], "seed": "{}"}})",
                        fmt::join(write_each(saved.seating->players, to_json_string), ", "),
                        saved.seating->seed));
    }
    return fmt::format("{{\n  {}\n}}\n", fmt::join(members, ",\n  "));
}

SavedGame read_saved_game(const Text& text, const std::string& file) {
    Draft draft{.file = file};
    const auto root = Json::parse(text, draft);
    if (!root) throw InputError(file, std::move(draft.findings));
    return Reader(file).read(*root);
}

}  // namespace racetrack
