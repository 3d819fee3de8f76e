#pragma once

#include "editor/model/document/places.h"
#include "editor/model/document/property_address.h"
#include "editor/model/document/scene_document.h"

class QSettings;

namespace fw {

class ScriptLibrary;

/// Where the text of an open script is kept: in a file, or in a Script component.
class ScriptStore {
public:
    ScriptStore(SceneDocument& document, const QSettings& settings, ScriptLibrary& scripts, const ScriptPlace& place);

    [[nodiscard]] bool isFile() const { return !file_.isEmpty(); }
    [[nodiscard]] const QString& file() const { return file_; }
    /// It is a file that is not there, under a name that a script may have.
    [[nodiscard]] bool isYetToBeCreated() const;
    [[nodiscard]] bool liesInSceneFolder() const;
    [[nodiscard]] bool isSameAs(const ScriptStore& other) const;
    /// What a `Source` calls it. A prefab's script has further names; see `runningNamesOf`.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] QString title() const;
    [[nodiscard]] QString description() const;

    [[nodiscard]] Result<std::string> load() const;
    Result<void> save(const std::string& source) const;
    /// Makes the component use a file in place of its source.
    Result<void> useFile(const FilePath& file) const;

    void followMove(const QString& from, const QString& to) { file_ = file_ == from ? to : file_; }

private:
    [[nodiscard]] PropertyPlace owner() const;
    [[nodiscard]] bool isUnpackedFile() const;
    [[nodiscard]] std::string relativePath() const;
    Result<void> changeOwner(const QString& text, const SceneDocument::Change& change) const;

    SceneDocument& document_;
    const QSettings& settings_;
    ScriptLibrary& scripts_;
    QString file_; ///< Absolute, since the scene may be saved elsewhere.
    PropertyPlace owner_;
    ComponentKey key_; ///< Unlike an index, it survives other components' coming and going.
};

} // namespace fw
