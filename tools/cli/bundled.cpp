#include "tools/cli/bundled.hpp"

#include <filesystem>

#include "solver/track/printable.hpp"
#include "tools/cli/log.hpp"

namespace racetrack::cli {

std::string bundled_path_or(const std::string& file) {
    namespace fs = std::filesystem;
    std::error_code fault;
    const fs::path path(file);
    if (fs::symlink_status(path, fault).type() != fs::file_type::not_found) return file;
    if (path.has_parent_path() && path.parent_path() != "tracks") return file;

    // Where they are once installed, and from a build folder in the checkout.
    const fs::path above = fs::read_symlink("/proc/self/exe", fault).parent_path().parent_path();
    for (const fs::path& folder : {above / "share/racetrack/tracks", above / "tracks"}) {
        if (path == "tracks" && fs::is_directory(folder, fault)) return folder;
        for (const fs::path& track : fs::directory_iterator(folder, fault)) {
            if (track.extension() == ".md") continue;
            if (path.filename() == track.filename() || path.filename() == track.stem())
                return track;
        }
    }
    return file;
}

std::string or_bundled_track(const std::string& file) {
    std::string path = bundled_path_or(file);
    if (path != file) log::note("reading the bundled " + printable(path));
    return path;
}

}  // namespace racetrack::cli
