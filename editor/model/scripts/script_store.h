#pragma once

#include "editor/model/document/changed_ids.h"
#include "editor/model/document/places.h"
#include "editor/model/document/property_address.h"
#include "editor/model/document/scene_document.h"

class QSettings;

namespace fw {

class FileMoves;
class PlaySession;
class ScriptLibrary;

/// Where the text of an open script is kept: in a file, or in a Script component. That of a component in another
/// scene can only be read, from the run that has it.
class ScriptStore {
public:
    ScriptStore(SceneDocument& document, const QSettings& settings, ScriptLibrary& scripts, const PlaySession& session,
                const ScriptPlace& place);

    [[nodiscard]] bool isFile() const { return !file_.isEmpty(); }
    [[nodiscard]] const QString& file() const { return file_; }
    [[nodiscard]] bool isOnlyInRun() const { return !runningName_.empty(); }
    /// The scene tab that it belongs to. None for a file, unless saving that tab would replace it with a copy.
    [[nodiscard]] const std::optional<TabId>& tab() const { return tab_; }
    /// While another tab is in front, it can be neither loaded nor saved.
    [[nodiscard]] bool isParked() const { return tab_ && *tab_ != document_.tab(); }
    [[nodiscard]] PropertyPlace owner() const; ///< Of a script that is kept in the scene.
    /// It is a file that is not there, under a name that a script may have.
    [[nodiscard]] bool isYetToBeCreated() const;
    [[nodiscard]] bool liesInSceneFolder() const;
    [[nodiscard]] bool isSameAs(const ScriptStore& other) const;
    /// What a `Source` calls it. A prefab's script has further names; see `runningNamesOf`.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] QString title() const;
    [[nodiscard]] QString tabTitle() const; ///< With its objects: `hero.lua · Hero`.
    [[nodiscard]] QString description() const;

    [[nodiscard]] Result<std::string> load() const;
    Result<void> save(const std::string& source) const;
    /// Makes the component use a file in place of its source.
    Result<void> useFile(const FilePath& file) const;

    void followMove(const QString& from, const QString& to);
    void followMoves(const FileMoves& moves);
    void followId(const ChangedIds& ids);

private:
    [[nodiscard]] bool isUnpackedFile() const;
    [[nodiscard]] std::string relativePath() const;
    Result<void> changeOwner(const QString& text, const SceneDocument::Change& change) const;

    SceneDocument& document_;
    const QSettings& settings_;
    ScriptLibrary& scripts_;
    const PlaySession& session_;
    std::optional<TabId> tab_;
    std::string runningName_;
    QString file_; ///< Absolute, since the scene may be saved elsewhere.
    PropertyPlace owner_;
    ComponentKey key_; ///< Unlike an index, it survives other components' coming and going.
};

} // namespace fw
