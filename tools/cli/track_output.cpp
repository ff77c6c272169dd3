#include "tools/cli/track_output.hpp"

#include "solver/io/file_io.hpp"
#include "solver/track/printable.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/output_file.hpp"
#include "tools/cli/values.hpp"

namespace racetrack::cli {

void TrackOutput::declare(Options& options) {
    options
        .value("-o,--output", "FILE",
               "The file to write, or - for standard output. Its suffix tells the type: .track is "
               "a grid, .json an outline, and the others are pictures",
               path_, parse_file_name)
        .required = true;
    options.value("--to", "TYPE", "The type, whatever the suffix: " + either_of(output_types()),
                  asked_type_, [](auto text) { return parse_choice(text, output_types()); });
}

std::string TrackOutput::type() const {
    if (asked_type_) return *asked_type_;
    if (is_console()) throw UsageError("-o - needs --to " + either_of(output_types()));
    return type_by_suffix(path_, output_types());
}

void TrackOutput::check(const Console& console, const std::vector<std::string>& inputs) const {
    if (!is_console()) {
        check_output(path_, inputs, "choose another name, or add --force");
    } else if (console.wants_json()) {
        throw UsageError("-o - and --json both want standard output; name a file");
    }
}

void TrackOutput::write(Console& console, const std::string& bytes,
                        const json::Value& about) const {
    if (is_console()) {
        console.print(bytes);
        return;
    }
    write_file_atomically(path_, bytes);
    log::detail("wrote " + printable(path_));
    console.report(
        json::Value::object({{"status", "ok"}, {"output", path_}, {"type", type()}}).merge(about));
}

}  // namespace racetrack::cli
