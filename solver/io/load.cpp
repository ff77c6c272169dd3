#include "solver/io/load.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <span>

#include "solver/io/file_io.hpp"
#include "solver/io/file_kind.hpp"
#include "solver/io/formats/formats.hpp"
#include "solver/io/games/game_file.hpp"
#include "solver/io/json.hpp"
#include "solver/io/legend/grids.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

template <void (*Read)(const Text&, Draft&)>
void without_options(const Text& text, const LoadOptions& /*options*/, Draft& draft) {
    Read(text, draft);
}

void read_by_legend(const Text& text, const LoadOptions& options, Draft& draft) {
    const auto legend = legend_in(options, text.file());
    read_symbols(text_grid(text, legend), legend, draft);
}

/// Two other formats can do with native characters, and have signs of their own.
bool is_native_grid(const Text& text) {
    return looks_like_grid(text) && !looks_like_zmdp(text) && !looks_like_zhaw(text);
}

/// The first that recognises a text reads it, and the native reader explains what none does.
constexpr std::array formats{
    Format{"grid", is_native_grid, without_options<read_grid>},
    Format{"geojson", looks_like_geojson, read_geojson, {"width", "cell-size", "circuit"}},
    Format{"outline", looks_like_outline, without_options<read_outline>},
    Format{"movingai",
           [](const Text& text) { return has_size_header(text, "movingai"); },
           read_sized,
           {"goal"}},
    Format{"barto", [](const Text& text) { return has_size_header(text, "barto"); }, read_sized},
    Format{"vectory", [](const Text& text) { return has_size_header(text, "vectory"); },
           read_sized},
    Format{"zmdp", looks_like_zmdp, without_options<read_zmdp>},
    Format{"centerline", looks_like_centerline, read_centerline, {"cell-size"}},
    Format{"karopapier", looks_like_karopapier, read_karopapier},
    Format{"zhaw", looks_like_zhaw, read_zhaw},
    Format{"legend", [](const Text&) { return false; }, read_by_legend, {"legend"}},
};

bool mentions_key(const Text& text, std::string_view key) {
    return text.all().find(fmt::format("\"{}\"", key)) != std::string_view::npos;
}

const Format& choose_format(const Text& text, const LoadOptions& options,
                            std::span<const Format> more) {
    const bool is_unnamed = !options.format || options.format == "legend";
    for (const Format& format : more) {
        if (is_unnamed ? format.detect(text) : format.name == *options.format) return format;
    }
    if (!options.format) {
        refuse_markup(text);
        const bool is_object =
            looks_like_outline(text) && text.all().find("\":") != std::string_view::npos;
        if (options.legend && !is_object) return formats.back();
        const auto detected =
            std::ranges::find_if(formats, [&](auto& f) { return f.detect(text); });
        if (detected == formats.end()) refuse_prose(text);
        return detected == formats.end() ? formats.front() : *detected;
    }
    const auto format = std::ranges::find(formats, *options.format, &Format::name);
    if (format != formats.end()) return *format;
    text.fail("unknown-format",
              fmt::format("there is no format {}; the formats are {}", in_quotes(*options.format),
                          fmt::join(names_of(formats), ", ")));
}

void warn_of_unused(const Settings& shape, std::span<const std::string_view> heeded, Draft& draft) {
    for (const auto& [name, value] : shape) {
        if (std::ranges::count(heeded, name) > 0) continue;
        draft.report(
            {.code = "option-ignored",
             .severity = Severity::warning,
             .message = fmt::format("{} has no effect on the format {}", name, draft.format),
             .cures = {without(name)}});
    }
}

void apply_options(const LoadOptions& options, Draft& draft) {
    Rules& rules = draft.layout.rules;
    if (options.is_for_planning) {
        for (const auto& [name, value] : draft.planning_rules)
            set_rule(rules, *rule_options().find(name), value);
        if (draft.format == "zmdp")
            std::erase_if(draft.findings,
                          [](const Finding& one) { return one.code == "slip-ignored"; });
    }
    const auto is_chance = [](const auto& rule) {
        return rule.first == "slip" || rule.first == "wind";
    };
    if (std::ranges::any_of(options.rules, is_chance)) rules.slip = rules.wind = 0;
    for (const auto& [name, value] : options.rules) {
        const Option* option = rule_options().find(name);
        if (option == nullptr) {
            draft.report_error("unknown-key", fmt::format("unknown option {}; the options are {}",
                                                          in_quotes(name), rule_options().names()));
        } else if (const auto fault = set_rule(rules, *option, value)) {
            draft.report_error("bad-value", *fault);
        }
    }
    if (options.start) draft.layout.starts = {*options.start};

    // The file is not to blame for what was overridden.
    draft.place_of_part = [in_file = std::move(draft.place_of_part), options](const Part& part) {
        const auto is_named = [&](const auto& rule) { return rule.first == part.option; };
        const bool is_overridden = (part.kind == Part::Kind::start && options.start) ||
                                   std::ranges::any_of(options.rules, is_named);
        return is_overridden ? std::nullopt : in_file(part);
    };
}

/// The draft that `read` fills in, under the options, and validated.
Draft make_validated(const std::string& file, const LoadOptions& options,
                     const std::function<void(Draft&)>& read) {
    Draft draft{.file = file};
    try {
        read(draft);
    } catch (const InputError& error) {
        for (const Finding& finding : error.findings()) draft.report(finding);
        draft.readable = false;
    }
    apply_options(options, draft);
    if (draft.readable) validate(draft);
    return draft;
}

Draft draft_of_symbols(const SymbolGrid& symbols, const std::string& file,
                       const LoadOptions& options) {
    return make_validated(file, options, [&](Draft& draft) {
        read_symbols(symbols, legend_in(options, file), draft);
        warn_of_unused(options.shape(), formats.back().heeded, draft);
    });
}

/// The grid within a JSON file, unless the file is a track in its own right.
std::optional<JsonGrid> grid_within(const Text& text, const LoadOptions& options) {
    if (trim(text.all()).find_first_of("{[\"") != 0) return std::nullopt;
    const bool is_outline = mentions_key(text, "walls") || mentions_key(text, "racetrack");
    const bool is_track = options.format
                              ? options.format == "outline" || options.format == "geojson"
                              : looks_like_geojson(text) || (is_outline && !options.legend);
    return is_track ? std::nullopt : json_grid(text);
}

Draft draft_of_game(const Text& text, const LoadOptions& options) {
    return make_validated(text.file(), options, [&](Draft& draft) {
        const std::string carried = read_saved_game(text).track_text;
        if (carried.empty())
            text.fail("other-kind", "this game does not carry its track; open the track first");
        SourcePlace place = JsonValue::parse(text).find("track")->find("text")->place();
        const Text track(carried, text.file(), [place](int /*line*/) { return place; });
        draft.format = looks_like_outline(track) ? "outline" : "grid";
        draft.is_from_game = true;
        (looks_like_outline(track) ? read_outline : read_grid)(track, draft);
        warn_of_unused(options.shape(), {}, draft);
    });
}

Draft draft_of_text(const Text& text, const LoadOptions& options, std::span<const Format> more) {
    if (looks_like_saved_game(text)) return draft_of_game(text, options);
    if (const auto held = grid_within(text, options)) {
        const Text* lines = std::get_if<Text>(&held->rows);
        Draft draft = lines != nullptr ? draft_of_text(*lines, options, {})
                                       : draft_of_symbols(std::get<SymbolGrid>(held->rows),
                                                          text.file(), options);
        if (draft.layout.name.empty()) draft.layout.name = held->name;
        if (held->doubt) draft.report(*held->doubt);
        return draft;
    }
    Draft draft = make_validated(text.file(), options, [&](Draft& read) {
        const Format& format = choose_format(text, options, more);
        read.format = format.name;
        format.read(text, options, read);
        warn_of_unused(options.shape(), format.heeded, read);
    });
    if (options.format) return draft;
    if (draft.format == "grid") doubt_swapped_ground(draft);
    const auto symbols = symbols_behind_faults(text, draft);
    return symbols ? draft_of_symbols(*symbols, text.file(), options) : std::move(draft);
}

}  // namespace

std::vector<std::string> format_names() {
    std::vector<std::string> names = names_of(formats);
    names.insert(names.end(), {"gpx", "tiled"});  // Those of io/xml.
    return names;
}

Draft parse_draft(std::string bytes, const std::string& file, const LoadOptions& options,
                  std::span<const Format> more) try {
    if (bytes.size() > limits::file_bytes) {
        throw InputError(file, "too-large",
                         fmt::format("the text is larger than the limit of {} MiB; shrink it",
                                     limits::file_bytes >> 20));
    }
    if (is_npy(bytes)) return draft_of_symbols(npy_grid(bytes, file), file, options);
    return draft_of_text(Text(std::move(bytes), file), options, more);
} catch (const InputError& error) {
    return make_validated(file, options, [&](Draft&) { throw error; });
}

Draft read_draft(const std::string& file, const LoadOptions& options) {
    return parse_draft(read_file(file), file, options);
}

Draft complete_draft(Draft draft, const LoadOptions& options) {
    const bool is_whole = draft.readable && !draft.has_errors();
    LoadOptions for_text = options;
    for_text.picture = {};
    for_text.legend.reset();
    warn_of_unused(for_text.shape(), {}, draft);
    apply_options(options, draft);
    if (is_whole) validate(draft);
    return draft;
}

Draft make_draft(Layout layout, const std::string& file) {
    Draft draft{.file = file, .format = layout.grid() != nullptr ? "grid" : "outline"};
    draft.layout = std::move(layout);
    validate(draft);
    return draft;
}

Track make_track(Draft draft) {
    if (draft.has_errors()) throw InputError(std::move(draft.file), std::move(draft.findings));
    return {std::move(draft.layout), std::move(draft.road.value())};
}

Track load_track(const std::string& file, const LoadOptions& options) {
    return make_track(read_draft(file, options));
}

}  // namespace racetrack
