#include "editor/panels/scene_files/autosave.h"

#include "editor/model/base/preference_keys.h"
#include "editor/model/base/qt_text.h"
#include "editor/shell/dialogs.h"

#include <QDir>
#include <QLocale>
#include <QSettings>
#include <QWidget>

namespace fw {
namespace {

struct RecoveryCopy {
    const RecoverySlot* slot;
    Scene scene;
    SceneOrigin origin;
};

SceneOrigin originOfTab(const SceneDocument& document, const Baseline& baseline) {
    QStringList edited;
    for (const Prefab& prefab : document.prefabs()) {
        if (baseline.isEdited(prefab)) {
            edited << toQString(prefab.name);
        }
    }
    return {.name = document.name(),
            .path = pathText(document.path()),
            .folder = pathText(document.folder()),
            .sandbox = pathText(document.header().sandbox),
            .baseline = baseline.files,
            .editedPrefabs = edited,
            .prefabFile = toQString(document.prefabFile().path),
            .pathInProject = toQString(document.header().pathInProject)};
}

Question recoveryQuestion(const std::vector<std::unique_ptr<RecoverySlot>>& copies) {
    QStringList lines;
    for (const auto& slot : copies) {
        const SceneOrigin origin = slot->origin();
        lines << Autosave::tr("• %1, from %2")
                     .arg(origin.path.isEmpty() ? origin.name : origin.path,
                          QLocale().toString(slot->writtenAt(), QLocale::ShortFormat));
    }
    constexpr qsizetype mostShown = 12;
    const bool cut = lines.size() > mostShown;
    return {.title = Autosave::tr("Recover unsaved work"),
            .text = Autosave::tr("Framewalk ended before your changes were saved. It kept a copy of:\n\n%1%2")
                        .arg(lines.mid(0, mostShown).join('\n'),
                             cut ? Autosave::tr("\n… and more, listed in the details") : QString()),
            .answers = {Autosave::tr("&Recover"),
                        lines.size() == 1 ? Autosave::tr("&Delete the Copy") : Autosave::tr("&Delete the Copies"),
                        Autosave::tr("&Later")},
            .details = cut ? lines.join('\n') : QString()};
}

} // namespace

Autosave::Autosave(const SceneFilesContext& context, SceneFiles& files, QObject& parent)
    : QObject(&parent), context_(context), files_(files),
      folder_(QFileInfo(context.settings.fileName()).dir().filePath("recovery")) {
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, [this] {
        using namespace std::chrono_literals;
        if (context_.document.inGesture() || (writing_.valid() && writing_.wait_for(0s) != std::future_status::ready)) {
            timer_.start(500ms);
        } else {
            write();
        }
    });
    connect(&context.tabs, &SceneTabs::edited, this, &Autosave::noteChange);
    connect(&context.document, &SceneDocument::tabClosed, this, &Autosave::clear);
    connect(&context.project, &OpenProject::filesMoved, this, [this](const FileMoves& moves) {
        for (const auto& slot : RecoverySlot::abandoned(folder_)) {
            context_.notices.report(slot->followMoves(moves, context_.document.registry()));
        }
        timer_.start(0); // The copies name files that are no longer there.
    });
    connect(&context.unsavedWork, &UnsavedWork::closing, this, [this] {
        for (const TabId tab : context_.tabs.ids()) {
            clear(tab);
        }
    });
}

Autosave::~Autosave() {
    write(); // The window may be going without having been closed, as when the user logs out.
    finishWriting();
}

void Autosave::noteChange(TabId tab) {
    if (!context_.tabs.find(tab)->isModified()) {
        clear(tab);
        return;
    }
    outdated_.insert(tab);
    if (!timer_.isActive()) {
        const int seconds =
            context_.settings.value(preference::autosaveSeconds, preference::defaultAutosaveSeconds).toInt();
        timer_.start(std::chrono::seconds(std::clamp(seconds, 1, preference::longestAutosaveSeconds)));
    }
}

void Autosave::write() {
    timer_.stop();
    finishWriting();
    std::vector<RecoveryCopy> copies;
    for (const SceneDocument* document : context_.tabs.all()) {
        if (outdated_.erase(document->tab()) > 0) {
            auto& slot = slots_[document->tab()];
            slot = slot ? std::move(slot) : RecoverySlot::make(folder_);
            copies.push_back(
                {slot.get(), document->snapshot(), originOfTab(*document, files_.baseline(document->tab()))});
        }
    }
    writing_ = std::async(std::launch::async, [this, taken = std::move(copies)]() mutable {
        bool allWritten = true;
        for (const RecoveryCopy& copy : std::exchange(taken, {})) { // So that this thread frees them.
            if (const auto written = copy.slot->write(copy.scene, copy.origin, context_.document.registry());
                !written) {
                allWritten = false;
                QMetaObject::invokeMethod(this, [this, cause = toQString(written.error().text())] {
                    context_.notices.showNotice(tr("Autosave failed, so save your work soon. %1").arg(cause));
                });
            }
        }
        return allWritten;
    });
}

bool Autosave::finishWriting() {
    return writing_.valid() && writing_.get();
}

void Autosave::clear(TabId tab) {
    outdated_.erase(tab);
    if (const auto slot = slots_.find(tab); slot != slots_.end()) {
        finishWriting();
        slot->second->clear();
        slots_.erase(slot);
    }
}

bool Autosave::offerRecovery() {
    const auto copies = RecoverySlot::abandoned(folder_);
    const int answer = copies.empty() ? -1 : ask(context_.window, recoveryQuestion(copies));
    if (answer == 0 && !context_.unsavedWork.mayLeaveTab()) {
        return false;
    }
    bool recovered = false;
    // The latest comes last, and so ends up in front.
    for (auto slot = copies.rbegin(); slot != copies.rend(); ++slot) {
        if (answer == 0) {
            recovered = recover(**slot) || recovered;
        } else if (answer == 1) {
            (*slot)->clear();
        }
    }
    if (recovered) {
        context_.notices.showStatus(tr("Your work is recovered. It is not saved yet."));
    }
    return recovered;
}

bool Autosave::recover(const RecoverySlot& slot) {
    const SceneOrigin origin = slot.origin();
    auto scene = readWithProgress<Scene>(context_.window, tr("Recovering %1…").arg(origin.name),
                                         tr("The copy could not be read"),
                                         [&] { return slot.read(context_.document.registry()); });
    if (!scene) {
        return false;
    }
    Baseline baseline{origin.baseline, scene->prefabs};
    const QStringList edited = origin.editedPrefabs.value_or(QStringList());
    std::erase_if(baseline.prefabs, [&](const Prefab& prefab) { return edited.contains(toQString(prefab.name)); });

    // If the file's tab has changes too, both stay open, and whichever is saved second asks before it overwrites.
    SceneTabs& tabs = context_.tabs;
    const SceneDocument* open = origin.path.isEmpty() ? nullptr : tabs.find(pathOf(origin.path));
    const TabId unchanged = open != nullptr && !open->isModified() ? open->tab() : TabId();
    tabs.open(std::make_unique<SceneContent>(std::move(*scene), FilePath{origin.prefabFile.toStdString()}),
              pathOf(origin.path), origin.name);
    files_.setBaseline(context_.document.tab(), std::move(baseline));
    context_.document.undoStack().resetClean();
    if (!unchanged.isNull()) {
        tabs.close(unchanged);
    }
    // The old copy goes only once there is a new one.
    write();
    if (finishWriting()) {
        slot.clear();
    }
    return true;
}

} // namespace fw
