#pragma once

class QSettings;
class QWidget;

namespace fw {

class Commands;
class Docks;
class FileOpeners;
class Navigator;
class Notices;
class OpenProject;
class PlaySession;
class SceneDocument;
class ScriptLibrary;
class Selection;
class Theme;
class UnsavedWork;

struct ProjectContext {
    QWidget& window;
    QSettings& settings;
    SceneDocument& document;
    Selection& selection;
    OpenProject& project;
    PlaySession& session;
    ScriptLibrary& scripts;
    Navigator& navigator;
    const Theme& theme;
    Docks& docks;
    Commands& commands;
    Notices& notices;
    FileOpeners& openers;
    UnsavedWork& unsavedWork;
};

inline void installProjectPanel(const ProjectContext& /*context*/) {}

} // namespace fw
