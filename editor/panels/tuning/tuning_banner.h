#pragma once

namespace fw {

class Commands;
class Docks;
class FileOpeners;
class Notices;
class PlaySession;
class SceneTabs;
class ScriptLibrary;
class Theme;

struct TuningContext {
    SceneTabs& tabs;
    PlaySession& session;
    ScriptLibrary& scripts;
    const Theme& theme;
    Docks& docks;
    Commands& commands;
    Notices& notices;
    FileOpeners& openers;
};

/// Says above the viewport how the run differs from the scene, and offers to keep its edits or to replay it.
void installTuning(const TuningContext& context);

} // namespace fw
