// Work in a process of its own, which may die or hang without harm.
#pragma once

#include <cstring>
#include <functional>
#include <stop_token>
#include <string>
#include <type_traits>

namespace racetrack {

struct Isolated {
    enum class End { returned, died, out_of_memory, overdue, stopped };

    End end = End::died;
    /// What the work returned, or how it died.
    std::string text;
};

/// Forks, and kills the child after `seconds` or at a stop. A fork copies one thread only, so the
/// caller must never have started another: it may neither search nor read a picture itself.
Isolated isolate(const std::function<std::string()>& work, double seconds,
                 const std::stop_token& stop);

/// How far this process's resident memory rises above what it holds at construction.
class MemoryWatch {
public:
    MemoryWatch();
    /// 0 where the system does not tell.
    std::size_t peak_bytes() const;

private:
    std::size_t resident_at_first_;
};

/// For a child's answer. Views of static text stay valid, as both processes are one program.
template <class Plain>
    requires std::is_trivially_copyable_v<Plain>
std::string pack(const Plain& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// `bytes` begin with what `pack` made.
template <class Plain>
    requires std::is_trivially_copyable_v<Plain>
Plain unpack(const std::string& bytes) {
    Plain value;
    std::memcpy(&value, bytes.data(), sizeof value);
    return value;
}

}  // namespace racetrack
