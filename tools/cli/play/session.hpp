// Takes a match from turn to turn, until it is over or its players leave.
#pragma once

#include "tools/cli/outputs.hpp"
#include "tools/cli/play/autosave.hpp"
#include "tools/cli/play/input.hpp"
#include "tools/cli/play/screen.hpp"

namespace racetrack::cli {

struct PlaySettings {
    Control limits;
    double think_seconds = 1;
    bool always_hint = false;
    SaveOption save;
};

class Session {
public:
    /// All three outlive this.
    Session(Engine& engine, OpenGame& game, Console& console, PlaySettings settings);

    /// However it ends, the game is saved first, if it has a file or a person leaves it unfinished.
    Exit run(const std::string& opening_news);

private:
    void take_turns();
    void engine_turn();
    void human_turn();
    void human_pick();
    bool offers_undo();

    /// False if `word` is no command.
    bool obey(const std::string& word);
    std::optional<Vec> target_for(const std::string& word);
    bool confirms(const Ply& ply, const Hint& targets);
    /// Tells a person, who can try again; else throws.
    void refuse(const std::string& message);
    MoveResult ask_engine(Level level);
    void give_hint();

    void pick(const State& start, const std::string& remark);
    /// Tells of the last ply.
    void announce(const std::string& remark);
    std::string remark_on(const std::optional<Assessment>& assessment);
    /// False if it fails, which a person is told and anyone else is thrown.
    bool save_or_tell();
    bool may_leave();

    Engine& engine_;
    OpenGame& game_;
    Match& match_;
    Console& console_;
    PlaySettings settings_;
    Search search_;
    Screen screen_;
    Keyboard input_;
    std::optional<Hint> hint_;
    Autosave autosave_;
    /// Of an engine that met a limit.
    std::optional<Answer> gave_up_;
    bool has_start_hint_ = false;
    int unproved_moves_ = 0;
    bool has_left_ = false;
};

}  // namespace racetrack::cli
