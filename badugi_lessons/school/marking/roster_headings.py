"""What a roster's headings and cells say that they are."""

import re

from . import names

_WHO = "(student|pupil|learner|participant|candidate|child)s?"
_OWN = f"({_WHO})?(legal|preferred|chosen|pref)?"
# What a heading means, once its case, accents, spaces and punctuation have gone.
_HEADINGS = {
    "first": f"{_OWN}((first|given)(names?)?|(fore|christian)names?)|vorname|prenom|nombres?"
    "|voornaam|nome|imie|jmeno|fornamn|fornavn|etunimi|имя|імя|ονομα|名",
    "last": f"{_OWN}((last|family)(names?)?|surnames?)|nachname|familienname|nom(defamille)?"
    "|apellidos?|achternaam|cognome|sobrenome|apelido|nazwisko|prijmeni|efternamn|e[ft]ternavn"
    "|sukunimi|фамилия|прізвище|επωνυμο|姓",
    "middle": f"{_OWN}middle(names?)?|отчество",
    "name": f"({_WHO})?(full|sortable|display|legal)?names?|(nameof)?{_WHO}|naam|eleves?|alumnos?"
    "|schuler(in)?|nomcomplet|nombrecompleto|last(name)?first(name)?|namelastfirst|фио|氏名|名前|姓名"
    "|nomecompleto|adi?soyadi?|nama(siswa|lengkap)?|nimi|이름|성명|surname(fore|first)name"
    "|nameoriginalname|(whatis)?your(full)?name|imieinazwisko|nombreyapellidos?|nom(et)?prenom",
    "nickname": f"({_WHO})?((preferred|chosen|pref|nick)(full)?name|knownas|goesby)",
    "id": f"({_WHO}|sis|sisuser|user)?(id|idnumber)|{_WHO}(no|number)|(sis)?login(id)?|identifier"
    f"|(github)?username|({_WHO})?e?mail.*|adressede?(courriel|email)|(direccionde)?correo.*"
    "|idnummer",
}
_ALSO_A_NAME = {"child", "first", "given", "last", "family", "nom", "nome", "imie", "nimi"}
_NUMBERING = re.compile(r"^(\(?#?\d{1,4}[.．):\-– ]+|\(?[a-z]\) |[-–*] |[•·] ?)(?=[^\W\d])")
_TITLE = re.compile(
    r"(class |grand )?(totals?|average|mean|count)\b[\d :]*|date|points"
    r"|(class|form|year|grade|group|period|page) \d.*|(number of|printed|total) .*\d.*"
)


def _bare(heading: str) -> str:
    return re.sub(r"[\W_]", "", "".join(names.plain(heading[:80].replace(",", " "))))


def meaning(heading: str) -> str | None:
    """
    >>> [meaning(one) for one in ("E-Mail", "Prénom", "Christian", "Student 1")]
    ['id', 'first', None, None]
    """
    bare = "" if re.search(r"\d", heading) else _bare(heading)
    return next((kind for kind, forms in _HEADINGS.items() if re.fullmatch(forms, bare)), None)


def is_preferred(heading: str) -> bool:
    return bool(re.search("pref|chosen", _bare(heading)))


def is_also_a_name(heading: str) -> bool:
    return _bare(heading) in _ALSO_A_NAME


def is_just_name(heading: str) -> bool:
    """Beside "Vorname" or "Surname", this heads the other half of the name."""
    return _bare(heading) in ("name", "naam")


def is_address(cell: str) -> bool:
    return bool(re.fullmatch(r"[^@\s]+@[^@\s]+\.\w+", cell.strip()[:320]))


def is_code(cell: str) -> bool:
    """Whether it is a number, a login or an address, and so no name."""
    return bool(re.fullmatch(r"(?=.*[\d@])[^\s,]*", unnumbered(cell.strip()[:320])))


def is_word(cell: str) -> bool:
    """Whether it could be a name, unlike a bullet, a time, "F" or "Yes"."""
    return not is_code(cell) and not re.fullmatch(r"(?i)[\W\d]*([a-z]|yes|no|[ap]m)?", cell[:320])


def unnumbered(name: str) -> str:
    """
    >>> [unnumbered(one) for one in ("1. Ana Lee", "(2) Ben", "3 - Cy", "• Dee", "4A")]
    ['Ana Lee', 'Ben', 'Cy', 'Dee', '4A']
    """
    return _NUMBERING.sub("", name)


def is_title(name: str) -> bool:
    """Whether it is a title, a total or a remark, such as "Class 9B" or "Total: 30"."""
    return unnumbered(name).startswith("#") or bool(_TITLE.fullmatch(" ".join(names.exact(name))))
