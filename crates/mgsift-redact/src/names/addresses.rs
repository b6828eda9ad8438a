//! IPv4, IPv6 and MAC addresses.
//!
//! Pseudonyms come from `240.0.0.0/4`, `3fff::/20` and `02:6d:67:*`, which no network routes.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::ops::Range;

use super::claims::Claims;
use super::prefix_map::PrefixMap;
use crate::text::{
    after_escape, ahead, behind, byte, byte_before, ends_word, pattern, starts_word,
};

/// The default addresses of the API and DNS services, and every cloud's metadata service.
const WELL_KNOWN: [IpAddr; 5] = [
    IpAddr::V4(Ipv4Addr::new(172, 30, 0, 1)),
    IpAddr::V4(Ipv4Addr::new(172, 30, 0, 10)),
    IpAddr::V4(Ipv4Addr::new(169, 254, 169, 254)),
    IpAddr::V6(Ipv6Addr::new(0xfd02, 0, 0, 0, 0, 0, 0, 1)),
    IpAddr::V6(Ipv6Addr::new(0xfd02, 0, 0, 0, 0, 0, 0, 10)),
];
/// First octets of private networks, which are sure of a block that keeps their subnets.
const PRIVATE_OCTETS: [u8; 4] = [10, 172, 192, 100];
const V4_BLOCKS: usize = 14;
const V6_BLOCKS: usize = 0xfff;
const MAC_PREFIX: &str = "02:6d:67";

#[derive(Clone, Default)]
pub(super) struct Addresses {
    kept: BTreeSet<IpAddr>,
    v4: Blocks,
    v6: Blocks,
    macs: BTreeMap<String, String>,
    issued: BTreeMap<String, String>,
}

/// Gives each leading part of an address its own block of pseudonyms, while blocks last.
#[derive(Clone, Default)]
struct Blocks {
    blocks: BTreeMap<u32, (usize, PrefixMap)>,
    overflow: BTreeMap<(u32, u128), u128>,
}

impl Blocks {
    fn open(&mut self, head: u32) {
        let number = self.blocks.len();
        self.blocks
            .entry(head)
            .or_insert((number, PrefixMap::default()));
    }

    /// The block, which is `limit` for the overflow, and the place in it.
    fn map(&mut self, head: u32, tail: u128, limit: usize, noise_mask: u32) -> (usize, u128) {
        if self.blocks.len() < limit {
            self.open(head);
        }
        if let Some((number, map)) = self.blocks.get_mut(&head) {
            return (*number, map.map(tail, u128::from(map.noise() & noise_mask)));
        }
        let next = self.overflow.len() as u128 + 1;
        (limit, *self.overflow.entry((head, tail)).or_insert(next))
    }
}

impl Addresses {
    pub(super) fn keep(&mut self, address: IpAddr) {
        self.kept.insert(address);
    }

    pub(super) fn mapping(&self) -> impl Iterator<Item = (String, String)> {
        self.issued.clone().into_iter().chain(self.macs.clone())
    }

    pub(super) fn claim(&mut self, text: &[u8], claims: &mut Claims) {
        for (range, address) in dotted(text).chain(ipv6(text)) {
            let length = network_length(text, range.end, address);
            if claims.is_free(&range) && !self.stays(address, length) {
                let pseudonym = self.pseudonym(address, length);
                claims.claim(range, || pseudonym.to_string());
            }
        }
        for (range, address) in dashed(text) {
            if claims.is_free(&range) && !self.stays(address, None) {
                let pseudonym = self.pseudonym(address, None).to_string();
                claims.claim(range, || pseudonym.replace('.', "-"));
            }
        }
        for range in macs(text) {
            let separator = char::from(text[range.start + 2]).to_string();
            let mac = String::from_utf8_lossy(&text[range.clone()]).to_ascii_lowercase();
            let mac = mac.replace('-', ":");
            if !mac.starts_with(MAC_PREFIX)
                && mac != "00:00:00:00:00:00"
                && mac != "ff:ff:ff:ff:ff:ff"
            {
                claims.claim(range, || self.mac(mac).replace(':', &separator));
            }
        }
    }

    fn stays(&self, address: IpAddr, length: Option<u32>) -> bool {
        let is_kept = |it: IpAddr| WELL_KNOWN.contains(&it) || self.kept.contains(&it);
        let (is_special, first_host) = match address {
            IpAddr::V4(it) => (
                matches!(it.octets(), [0 | 127 | 240.., ..] | [224, 0, 0, _]),
                IpAddr::V4((it.to_bits() | 1).into()),
            ),
            IpAddr::V6(it) => (
                it.is_multicast() || matches!(it.segments(), [0x3fff, ..=0xfff, ..]),
                IpAddr::V6((it.to_bits() | 1).into()),
            ),
        };
        // The service network goes with its first address.
        is_special || is_kept(address) || (length.is_some() && is_kept(first_host))
    }

    /// Maps an address, or the network of this prefix length.
    fn pseudonym(&mut self, address: IpAddr, length: Option<u32>) -> IpAddr {
        let pseudonym = match address {
            IpAddr::V4(it) => {
                PRIVATE_OCTETS
                    .iter()
                    .for_each(|&it| self.v4.open(it.into()));
                let (head, tail) = (it.to_bits() >> 24, it.to_bits() & 0xff_ffff);
                let (block, tail) = self.v4.map(head, tail.into(), V4_BLOCKS, 0xff_ffff);
                let bits = (240 + block as u32) << 24 | tail as u32;
                let length = length.filter(|_| block < V4_BLOCKS).unwrap_or(32);
                IpAddr::V4((bits & (u32::MAX << (32 - length))).into())
            }
            IpAddr::V6(it) => {
                let (head, tail) = (it.to_bits() >> 96, it.to_bits() & (u128::MAX >> 32));
                let (block, tail) = self.v6.map(head as u32, tail, V6_BLOCKS, 0xffff);
                let bits = (0x3fff_0000 + block as u128) << 96 | tail;
                let length = length.filter(|_| block < V6_BLOCKS).unwrap_or(128).max(32);
                IpAddr::V6((bits & (u128::MAX << (128 - length))).into())
            }
        };
        let suffix = length.map(|it| format!("/{it}")).unwrap_or_default();
        self.issued
            .insert(format!("{address}{suffix}"), format!("{pseudonym}{suffix}"));
        pseudonym
    }

    fn mac(&mut self, mac: String) -> &str {
        let [_, high, middle, low] = (self.macs.len() as u32 + 1).to_be_bytes();
        let pseudonym = || format!("{MAC_PREFIX}:{high:02x}:{middle:02x}:{low:02x}");
        self.macs.entry(mac).or_insert_with(pseudonym)
    }
}

/// The prefix length after an address, if the two name a network and not a host in one.
fn network_length(text: &[u8], end: usize, address: IpAddr) -> Option<u32> {
    let groups = pattern!(r"^/(\d{1,3})\b").captures(ahead(text, end, 5))?;
    let length: u32 = parse(&groups[1])?;
    let (width, zeros) = match address {
        IpAddr::V4(it) => (32, it.to_bits().trailing_zeros()),
        IpAddr::V6(it) => (128, it.to_bits().trailing_zeros()),
    };
    ((8..width).contains(&length) && zeros >= width - length).then_some(length)
}

fn parse<T: std::str::FromStr>(bytes: &[u8]) -> Option<T> {
    str::from_utf8(bytes).ok()?.parse().ok()
}

type Found = (Range<usize>, IpAddr);

fn dotted(text: &[u8]) -> impl Iterator<Item = Found> {
    pattern!(r"\d+(?:\.\d+){3,}")
        .find_iter(text)
        .filter_map(|found| {
            let word = crate::text::skip_back(text, found.start(), |it| it.is_ascii_alphanumeric());
            let range = after_escape(text, word).clamp(found.start(), found.end())..found.end();
            let range = without_port(text, range);
            let address: Ipv4Addr = parse(&text[range.clone()])?;
            (!is_version(text, &range, address)).then_some((range, address.into()))
        })
}

/// tcpdump and netstat join the port with a dot. An OID has five parts too, and starts lower.
fn without_port(text: &[u8], range: Range<usize>) -> Range<usize> {
    let regex = pattern!(r"^(\d{2,3}(?:\.\d{1,3}){3})\.\d{2,5}$");
    let address = regex.captures(&text[range.clone()]);
    address.map_or(range.clone(), |groups| {
        range.start..range.start + groups[1].len()
    })
}

fn is_version(text: &[u8], range: &Range<usize>, address: Ipv4Addr) -> bool {
    let (before, after) = (behind(text, range.start, 24), ahead(text, range.end, 8));
    if before.ends_with(b"//") || pattern!(r"^[:/]\d").is_match(after) {
        return false;
    }
    let [major, minor, ..] = address.octets();
    let in_package_name =
        before.ends_with(b"-") || matches!(after.first(), Some(b'-' | b'+' | b'~'));
    (major == 4 && minor < 50)
        || (major < 10 && in_package_name)
        || pattern!(r#"(?i)(?:\bv|(?:version|release|firmware)[\\"':= ]*)$"#).is_match(before)
}

/// `ip-10-0-1-2` in AWS host names, and `10-0-1-2.` in the DNS names of pods.
fn dashed(text: &[u8]) -> impl Iterator<Item = Found> {
    let regex =
        pattern!(r"(?i:ip|ec2)-(\d{1,3}(?:-\d{1,3}){3})|\b((?:10|172|192)(?:-\d{1,3}){3})\.[a-z]");
    regex.captures_iter(text).filter_map(|groups| {
        let found = groups.get(1).or(groups.get(2))?;
        let address = String::from_utf8_lossy(found.as_bytes()).replace('-', ".");
        let is_whole = !byte(text, found.end()).is_ascii_digit();
        Some((found.range(), address.parse().ok().filter(|_| is_whole)?))
    })
}

/// Only global, unique-local and link-local addresses, which rules out times and `a::b` names.
fn ipv6(text: &[u8]) -> impl Iterator<Item = Found> {
    let regex = pattern!(r"(?i)(?:[23][0-9a-f]{3}|f[cde][0-9a-f]{2}):[0-9a-f]{0,4}:[0-9a-f:]*");
    regex.find_iter(text).filter_map(|found| {
        if !starts_word(text, found.start()) {
            return None;
        }
        // A port or a colon may follow without brackets.
        let last_colon = found.start() + memchr::memrchr(b':', found.as_bytes())?;
        [found.end(), last_colon].into_iter().find_map(|end| {
            let address: Ipv6Addr = parse(&text[found.start()..end])?;
            ends_word(text, end).then_some((found.start()..end, address.into()))
        })
    })
}

fn macs(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let regex = pattern!(r"(?i)[0-9a-f]{2}(?:(?::[0-9a-f]{2}){5,}|(?:-[0-9a-f]{2}){5,})");
    regex.find_iter(text).filter_map(|found| {
        // In `mac:0a:…` the match begins with the end of the word.
        let start = found.start()
            + if starts_word(text, found.start()) {
                0
            } else {
                3
            };
        let bytes = &text[start..found.end()];
        let is_date = bytes[2] == b'-' && !bytes.iter().any(u8::is_ascii_alphabetic);
        let in_uuid = bytes[2] == b'-' && byte_before(text, start) == b'-';
        (bytes.len() == 17 && ends_word(text, found.end()) && !is_date && !in_uuid)
            .then_some(start..found.end())
    })
}
