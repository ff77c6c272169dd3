#include "solver/io/file_kind.hpp"

#include <algorithm>
#include <cctype>

namespace racetrack {

std::string_view xml_root_of(const Text& text) {
    std::string_view rest = trim(text.all());
    while (rest.starts_with("<?") || rest.starts_with("<!")) {
        const std::size_t end = rest.starts_with("<!--") ? rest.find("-->") : 1;
        rest.remove_prefix(std::min(rest.find('<', end), rest.size()));
    }
    if (!take_prefix(rest, "<") || rest.find('>') == std::string_view::npos) return {};
    const std::string_view name = rest.substr(0, rest.find_first_of(" \t\n/>"));
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == ':' || c == '_' || c == '-';
    };
    return std::ranges::all_of(name, is_plain) ? name.substr(name.find(':') + 1) : "";
}

}  // namespace racetrack
