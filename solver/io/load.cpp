#include "solver/io/load.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <span>

#include "solver/io/file_io.hpp"
#include "solver/io/formats/formats.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

template <void (*Read)(const Text&, Draft&)>
void without_options(const Text& text, const LoadOptions& /*options*/, Draft& draft) {
    Read(text, draft);
}

/// A sound native grid is never another format. Otherwise the first that recognises a text reads
/// it, and the native reader explains what none does.
constexpr std::array formats{
    Format{"grid", looks_like_grid, without_options<read_grid>},
    Format{"geojson", looks_like_geojson, read_geojson, {"width", "cell-size", "circuit"}},
    Format{"outline", looks_like_outline, without_options<read_outline>},
    Format{"movingai", looks_like_movingai, read_movingai, {"goal"}},
    Format{"barto", looks_like_barto, without_options<read_barto>},
    Format{"vectory", looks_like_vectory, without_options<read_vectory>},
    Format{"zmdp", looks_like_zmdp, without_options<read_zmdp>},
    Format{"centerline", looks_like_centerline, read_centerline, {"cell-size"}},
    Format{"karopapier", looks_like_karopapier, without_options<read_karopapier>},
    Format{"zhaw", looks_like_zhaw, without_options<read_zhaw>},
};

const Format& choose_format(const Text& text, const LoadOptions& options,
                            std::span<const Format> more) {
    for (const Format& format : more) {
        if (options.format ? format.name == *options.format : format.detect(text)) return format;
    }
    if (!options.format) {
        const auto detected =
            std::ranges::find_if(formats, [&](auto& f) { return f.detect(text); });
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
    for (const auto& [name, value] : options.rules) {
        const Option* option = rule_options().find(name);
        if (option == nullptr) {
            draft.report_error("unknown-key", fmt::format("unknown option {}; the options are {}",
                                                          in_quotes(name), rule_options().names()));
        } else if (const auto fault = set_rule(draft.layout.rules, *option, value)) {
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

}  // namespace

void fail_as_ambiguous(const Text& text, const std::string& format, std::string_view reason,
                       std::string_view place) {
    text.fail("ambiguous-format",
              fmt::format("the format could be {} or grid: {}; mend the file, or choose one",
                          format, reason),
              text.place_of(place), {{"format", format}, {"format", "grid"}});
}

std::vector<std::string> format_names() {
    std::vector<std::string> names = names_of(formats);
    names.insert(names.end(), {"gpx"});  // Those of io/xml.
    return names;
}

Draft parse_draft(std::string bytes, const std::string& file, const LoadOptions& options,
                  std::span<const Format> more) {
    Draft draft{.file = file};
    if (bytes.size() > limits::file_bytes) {
        draft.give_up("too-large",
                      fmt::format("the text is larger than the limit of {} MiB; shrink it",
                                  limits::file_bytes >> 20));
        return draft;
    }
    try {
        const Text text(std::move(bytes), file);
        const Format& format = choose_format(text, options, more);
        draft.format = format.name;
        format.read(text, options, draft);
        warn_of_unused(options.shape(), format.heeded, draft);
    } catch (const InputError& error) {
        for (const Finding& finding : error.findings()) draft.report(finding);
        draft.readable = false;
    }
    apply_options(options, draft);
    if (draft.readable) validate(draft);
    return draft;
}

Draft read_draft(const std::string& file, const LoadOptions& options) {
    return parse_draft(read_file(file), file, options);
}

Draft complete_draft(Draft draft, const LoadOptions& options) {
    const bool is_whole = draft.readable && !draft.has_errors();
    LoadOptions for_text = options;
    for_text.picture = {};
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
