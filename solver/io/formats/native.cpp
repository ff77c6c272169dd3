// Writing a track of either kind.
#include "solver/io/formats/formats.hpp"

namespace racetrack {

std::string write_native(const Layout& layout, const std::string& file) {
    return (layout.grid() != nullptr ? write_grid : write_outline)(layout, file);
}

std::string native_text_within(std::int64_t most_bytes, const Layout& layout) try {
    if (layout.grid() != nullptr && layout.bounds().area() > most_bytes) return "";
    std::string text = write_native(layout);
    return std::ssize(text) <= most_bytes ? text : "";
} catch (const InputError&) {
    return "";
}

}  // namespace racetrack
