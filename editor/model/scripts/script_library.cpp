#include "editor/model/scripts/script_library.h"

#include "core/base/encoding.h"
#include "core/base/real_path.h"
#include "core/base/replace_file.h"
#include "core/references/script_paths.h"
#include "core/scene/script_data.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scopes.h"
#include "editor/model/scripts/lua_text.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QStringEncoder>

namespace fw {
namespace {

/// In the encoding that the file's byte order mark names, or else in UTF-8. A file that cannot be decoded is refused,
/// since writing it would lose what could not be shown.
Result<std::string> encodedAsFile(const SceneFolder& folder, const std::string& path, const std::string& source) {
    const auto old = folder.readScriptBytes({path}, scriptFileBytes);
    if (!old) {
        return source;
    }
    if (const auto decoded = decodeText(*old, path); !decoded) {
        return decoded.error();
    }
    const auto encoding = QStringConverter::encodingForData(*old);
    if (!encoding) {
        return source;
    }
    QStringEncoder encode(*encoding, QStringEncoder::Flag::WriteBom);
    return QByteArray(encode(toQString(source))).toStdString();
}

} // namespace

ScriptLibrary::ScriptLibrary(SceneDocument& document) : document_(document) {
    // Other editors save in several steps, between which the file may be missing or empty.
    debounce_.setSingleShot(true);
    debounce_.setInterval(100);
    const auto settle = [this] { debounce_.start(); };
    connect(&debounce_, &QTimer::timeout, this, &ScriptLibrary::refresh);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, settle);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, settle);
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, settle);
    // A drag changes no script, and reports a change at each move of the mouse.
    connect(&document, &SceneDocument::changed, this, [this] { sharedOutdated_ |= !document_.inGesture(); });
}

const Result<std::string>& ScriptLibrary::read(const std::string& path) {
    followFolder();
    auto known = files_.find(path);
    if (known == files_.end()) {
        known = files_.emplace(path, readAndWatch(path)).first;
    }
    return known->second;
}

Result<void> ScriptLibrary::write(const std::string& path, const std::string& source) {
    (void)read(path);
    if (auto named = folder_.checkScriptName({path}); !named) {
        return named;
    }
    const auto bytes = encodedAsFile(folder_, path, source);
    if (!bytes) {
        return bytes.error();
    }
    const auto full = folder_.locate({path});
    auto written = full ? replaceAtomically(*full, *bytes) : full.error();
    refresh();
    return written;
}

void ScriptLibrary::refresh() {
    std::vector<std::string> changed;
    for (auto& [path, known] : files_) {
        auto source = readAndWatch(path);
        if (source ? !known || *known != *source : static_cast<bool>(known)) {
            known = std::move(source);
            changed.push_back(path);
            sharedOutdated_ = true;
            descriptions_.clear(); // It may be a module.
        }
    }
    for (const std::string& path : changed) {
        emit fileChanged(path);
    }
}

void ScriptLibrary::setDraft(const QString& file, const std::optional<QString>& text) {
    if (text) {
        drafts_[realPath(pathOf(file))] = *text;
    } else if (drafts_.erase(realPath(pathOf(file))) == 0) {
        return;
    }
    emit draftChanged();
}

std::optional<QString> ScriptLibrary::currentText(const std::string& path) {
    const auto& source = read(path);
    if (const auto full = folder_.locate({path}); full && !drafts_.empty()) {
        if (const auto draft = drafts_.find(realPath(*full)); draft != drafts_.end()) {
            return draft->second;
        }
    }
    return source ? std::optional(withPlainBreaks(*source)) : std::nullopt;
}

Result<ScriptInfo> ScriptLibrary::describe(const ComponentData& script) {
    if (const FilePath* file = scriptFileOf(script)) {
        const auto& source = read(file->path);
        return source ? describeSource(*source) : source.error();
    }
    const std::string* source = inlineSourceOf(script);
    return source != nullptr ? describeSource(*source) : ScriptInfo{};
}

Result<ScriptInfo> ScriptLibrary::describeSource(const std::string& source) {
    followFolder();
    if (std::exchange(sharedOutdated_, false)) {
        updateShared();
    }
    if (const auto* together = shared_.find(source)) {
        return *together;
    }
    if (const auto known = descriptions_.find(source); known != descriptions_.end()) {
        return known->second;
    }
    constexpr std::size_t mostKept = 64;
    if (descriptions_.size() >= mostKept) {
        descriptions_.clear();
    }
    const ModuleFiles modules{folder_, [this](const FilePath& file) { return read(file.path); }};
    return descriptions_.emplace(source, describeScript(source, "script", modules)).first->second;
}

/// Copies the scene only if the scripts or their order changed, and some script may change shared globals.
void ScriptLibrary::updateShared() {
    const ScriptFileText fileText = [this](const FilePath& file) {
        const auto& source = read(file.path);
        return source ? &*source : nullptr;
    };
    std::size_t hash = qHash(document_.settings().seed);
    std::unordered_map<std::size_t, bool> mayShare;
    const std::function<void(const std::string&)> addScript = [&](const std::string& source) {
        const std::size_t sourceHash = std::hash<std::string>{}(source);
        hash = qHashMulti(hash, sourceHash);
        if (!mayShare.contains(sourceHash)) {
            const auto known = mayShare_.find(sourceHash);
            mayShare[sourceHash] = known != mayShare_.end() ? known->second : mayChangeSharedGlobals(source);
            // Reading a module also watches it.
            for (const ScriptPath& used : mayShare[sourceHash] ? findScriptPaths(source) : std::vector<ScriptPath>()) {
                const auto module = used.path.ends_with(".lua") ? folder_.fromProject(used.path) : Diagnostic();
                if (const std::string* text = module ? fileText(*module) : nullptr) {
                    addScript(*text);
                }
            }
        }
    };
    forEachAuthored(document_, [&](const std::string& scope, const SceneObject& object) {
        forEachScriptText(object, fileText, addScript);
        hash = object.prefab.empty() ? hash : qHashMulti(hash, std::hash<std::string>{}(object.prefab));
        hash = scope.empty() ? hash : qHashMulti(hash, std::hash<std::string>{}(object.parent));
    });
    mayShare_ = std::move(mayShare);
    if (std::exchange(sharedHash_, hash) != hash) {
        const bool shares = std::ranges::any_of(mayShare_, [](const auto& entry) { return entry.second; });
        shared_ = shares ? SharedScripts(document_.snapshot()) : SharedScripts();
    }
}

Result<std::string> ScriptLibrary::readAndWatch(const std::string& path) {
    if (const auto full = folder_.locate({path})) {
        // The folder tells of a file that is replaced by renaming, or that does not exist yet.
        for (const QString& watched : {pathText(*full), pathText(full->parent_path())}) {
            if (QFileInfo::exists(watched)) {
                watcher_.addPath(watched);
            }
        }
    }
    return folder_.readScript({path}, scriptFileBytes);
}

void ScriptLibrary::followFolder() {
    if (folder_ == SceneFolder(document_.header())) {
        return;
    }
    descriptions_.clear();
    folder_ = SceneFolder(document_.header());
    files_.clear();
    sharedOutdated_ = true;
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
}

} // namespace fw
