//! Tells which line of a roster is which student's. A doubtful match is no match.

use std::collections::{BTreeSet, HashMap};

use super::Roster;
use super::roster::squashed;
use super::sheet::Line;
use crate::class::download::{Person, System};

const LOGIN_COLUMNS: [&str; 8] = [
    "SIS User ID",
    "SIS Login ID",
    "OrgDefinedId",
    "Username",
    "Student ID",
    "ID number",
    "Email",
    "Email address",
];

/// A student of the roster.
pub struct Enrolled<'a> {
    pub line: &'a Line,
    pub name: String,
    /// What the import knows the student by.
    pub id: String,
    logins: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Match {
    /// A place among the enrolled.
    Found(usize),
    Nobody,
    SeveralEnrolled,
    SeveralSubmissions,
}

impl<'a> Enrolled<'a> {
    /// `None` for a line that names nobody whom the import could know.
    pub fn read(roster: &Roster, line: &'a Line) -> Option<Self> {
        let filled = |column: &&str| Some(roster.cell(line, column)).filter(|cell| !cell.is_empty());
        let id = match roster.system {
            System::Canvas => ["ID", "SIS User ID", "SIS Login ID"].iter().find_map(filled)?,
            // "Participant 12345", in the user's language.
            System::Moodle => {
                filled(&"Identifier")?.rsplit(|symbol: char| !symbol.is_ascii_digit()).next()?
            }
            System::Brightspace => {
                ["OrgDefinedId", "Username"].iter().filter_map(filled).find(|id| *id != "#")?
            }
            System::Blackboard | System::Gradescope => filled(&"Username")?,
        };
        let id = id.trim_start_matches('#').to_owned();
        let name = match ["Student", "Full name"].iter().find_map(filled) {
            Some(name) => name.to_owned(),
            None => ["Last Name", "First Name"].iter().filter_map(filled).collect::<Vec<_>>().join(", "),
        };
        let logins = LOGIN_COLUMNS.iter().filter_map(filled);
        let logins =
            logins.flat_map(|login| [login, login.split('@').next().unwrap_or(login)]).map(login_key);
        (!id.is_empty()).then(|| Self { line, name, id, logins: logins.collect() })
    }
}

/// One match for each of `people`.
pub fn pair(people: &[&Person], enrolled: &[Enrolled], system: System) -> Vec<Match> {
    let by_id = Index::new(enrolled, |student| vec![login_key(&student.id)]);
    let by_login = Index::new(enrolled, |student| student.logins.clone());
    let by_name = Index::new(enrolled, |student| name_keys(&student.name));
    let candidates = |person: &Person| {
        let with_id = |index: &Index| index.find(&login_key(&person.id));
        let named = by_name.find(&squashed(&person.name));
        let surer = match person.system {
            // Brightspace's number is not known to be in its export, so it only tells namesakes apart.
            Some(System::Brightspace) => &named & &with_id(&by_login),
            Some(own) if own == system => return with_id(&by_id),
            // Their numbers mean nothing to another system.
            Some(System::Canvas | System::Moodle) => BTreeSet::new(),
            Some(System::Blackboard | System::Gradescope) => {
                &with_id(&by_login) | &by_login.find(&login_key(&person.email))
            }
            None if system == System::Canvas => {
                &by_login.find(&login_key(&person.name)) | &by_id.find(&login_key(&person.name))
            }
            None => by_login.find(&login_key(&person.name)),
        };
        if surer.is_empty() { named } else { surer }
    };
    let candidates: Vec<Vec<usize>> =
        people.iter().map(|person| Vec::from_iter(candidates(person))).collect();
    let mut claims = vec![0; enrolled.len()];
    for places in &candidates {
        if let [only] = places[..] {
            claims[only] += 1;
        }
    }
    let decide = |places: &Vec<usize>| match places[..] {
        [] => Match::Nobody,
        [only] if claims[only] == 1 => Match::Found(only),
        [_] => Match::SeveralSubmissions,
        _ => Match::SeveralEnrolled,
    };
    candidates.iter().map(decide).collect()
}

struct Index(HashMap<String, BTreeSet<usize>>);

impl Index {
    fn new(enrolled: &[Enrolled], keys: impl Fn(&Enrolled) -> Vec<String>) -> Self {
        let mut places: HashMap<_, BTreeSet<_>> = HashMap::new();
        for (place, student) in enrolled.iter().enumerate() {
            for key in keys(student).into_iter().filter(|key| !key.is_empty()) {
                places.entry(key).or_default().insert(place);
            }
        }
        Self(places)
    }

    fn find(&self, key: &str) -> BTreeSet<usize> {
        self.0.get(key).cloned().unwrap_or_default()
    }
}

/// Excel drops the zeros at the start of a number.
fn login_key(login: &str) -> String {
    let login = login.trim().trim_start_matches('#');
    login.parse::<u128>().map_or_else(|_| login.to_lowercase(), |number| number.to_string())
}

/// The name with its family name first, and with it last.
fn name_keys(name: &str) -> Vec<String> {
    let split = name.split_once(',').or_else(|| name.rsplit_once(' '));
    let turned = split.map(|(start, end)| squashed(end) + &squashed(start));
    [squashed(name)].into_iter().chain(turned).collect()
}
