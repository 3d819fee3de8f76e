#pragma once

#include "editor/panels/inspector/inspector_panel.h"
#include "editor/widgets/number_field.h"

#include <framewalk/registry.h>

#include <QWidget>

class QHBoxLayout;
class QLabel;

namespace fw {

/// What a row edits. Scene settings, script properties and a rule's arguments are described as components' are.
struct FieldSpec {
    PropertyInfo info;
    QString label{};      ///< If empty, it is made from the name.
    QString whenEmpty{};  ///< What having no value means. If set, the user can choose that.
    bool inRule = false;  ///< An object may also be `$self` or `$other`.
    Value item{};         ///< Set for a list: what a new item holds.
    Value firstValue{};   ///< What the first edit of a vector that has no value starts from, if not from zero.
    bool isScene = false; ///< A file that is a scene, and is named from the project's folder.

    [[nodiscard]] QString title() const;
    [[nodiscard]] Result<void> validate(const Value& value) const;
};

[[nodiscard]] FieldSpec fieldSpec(std::string name, PropertyKind kind, Value defaultValue, std::string help = {});
/// For a script's value, whose type is that of its default. A list needs an `item`. Any other type is only shown.
[[nodiscard]] FieldSpec scriptValueSpec(std::string name, Value defaultValue, Value item = {});

/// The first object's value, and where the others' differ from it.
struct ShownValue {
    Value value;
    unsigned mixedParts = 0; ///< A bit for each part of a vector; bit 0 for any other value.
    bool running = false;    ///< It is a run's: its numbers have noise, and its objects are the moment's.

    void include(const Value& other);
    [[nodiscard]] bool isMixed(int part = 0) const { return ((mixedParts >> static_cast<unsigned>(part)) & 1U) != 0; }
};

/// What a value holds, or else a default `Held`.
template <class Held>
[[nodiscard]] Held heldOr(const Value& value) {
    return value.as<Held>() != nullptr ? *value.as<Held>() : Held{};
}

/// It is applied to each selected object's own value, so that setting X leaves their Y and Z different.
using ValueChange = std::function<void(Value&)>;
/// The changes between a gesture's beginning and its end count as one.
using GestureHandler = std::function<void(Gesture)>;

/// Makes the gesture one undo step of that name.
void followGestureIn(SceneDocument& document, Gesture gesture, const QString& text);

/// Shows one kind of value. It keeps none: it reports a change, and is then told what to display.
class ValueEditor : public QWidget {
public:
    struct Setup {
        InspectorContext context;
        FieldSpec spec;
        std::function<void(const ValueChange&)> edited;
        GestureHandler gestured;
    };

    explicit ValueEditor(Setup setup);

    virtual void display(const ShownValue& shown) = 0;
    virtual void setReadOnly(bool readOnly);
    virtual void setInherited(bool /*inherited*/) {} ///< For one with rows of its own. See `PropertyRow::Marks`.
    virtual void adoptLabel(QLabel& /*label*/) {}
    virtual void showRule(int /*index*/) {} ///< For the editor of rules.
    /// It needs the panel's whole width, and no label.
    [[nodiscard]] virtual bool isWide() const { return false; }
    [[nodiscard]] const FieldSpec& spec() const { return setup_.spec; }
    /// Says why an edit was not made: at the editor, and in the status bar.
    void refuse(const QString& reason);

protected:
    [[nodiscard]] const InspectorContext& context() const { return setup_.context; }
    void edit(const ValueChange& change) const { setup_.edited(change); }
    void set(const Value& value) const;
    void follow(Gesture gesture) const { setup_.gestured(gesture); }
    /// Puts a widget next in line. The first one gets the editor's focus.
    void add(QWidget* widget, int stretch = 0, const QString& part = {});
    [[nodiscard]] static QString mixedText() { return QStringLiteral("—"); }

private:
    Setup setup_;
    QHBoxLayout* layout_;
};

[[nodiscard]] ValueEditor* makeValueEditor(ValueEditor::Setup setup);

// Its parts.
[[nodiscard]] ValueEditor* makeNumberEditor(ValueEditor::Setup setup);
[[nodiscard]] ValueEditor* makePickerEditor(ValueEditor::Setup setup);
[[nodiscard]] ValueEditor* makeFileEditor(ValueEditor::Setup setup);
[[nodiscard]] ValueEditor* makeListEditor(ValueEditor::Setup setup);
[[nodiscard]] ValueEditor* makeRulesEditor(ValueEditor::Setup setup);

} // namespace fw
