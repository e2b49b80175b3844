package api

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/Masterminds/semver/v3"
)

// Version is a release of Flux 2, by its minor number. The zero value is the newest that agent2flux knows.
type Version struct {
	minor, patch    int
	known, hasPatch bool
}

const newest = 10

// The minor versions from which a Kustomization has a deletionPolicy, and ignore rules.
const (
	OrphanSince = 5
	IgnoreSince = 9
)

var versionText = regexp.MustCompile(`^v?([02])\.(\d{1,4})(?:\.(?:(\d{1,4})|[\dx]).*)?$`)

// ParseVersion reads a version such as 2.4 or v2.4.0. The releases before 2.0 all count as 2.0.
func ParseVersion(text string) (Version, error) {
	parts := versionText.FindStringSubmatch(text)
	if parts == nil {
		return Version{}, fmt.Errorf("%q is not a Flux version such as 2.%d", text, newest)
	}
	minor, err := strconv.Atoi(parts[2])
	if parts[1] == "0" {
		minor = 0
	}
	patch, _ := strconv.Atoi(parts[3]) // It may be left out.
	return Version{minor, patch, true, parts[3] != ""}, err
}

// NewestIn returns the release that Flux Operator picks for a range such as 2.x or ~2.4, or nil if it knows of none.
func NewestIn(versions string) *Version {
	if constraint, err := semver.NewConstraint(versions); err == nil {
		const mostPatches = 20
		for minor := newest; minor >= 0; minor-- {
			for patch := range uint64(mostPatches) {
				if constraint.Check(semver.New(2, uint64(minor), patch, "", "")) {
					return &Version{minor: minor, known: true}
				}
			}
		}
	}
	if version, err := ParseVersion(versions); err == nil {
		return &version
	}
	return nil
}

// IsKnown is false where the newest only stands in.
func (v Version) IsKnown() bool { return v.known }

// Minor is its second number, or 0 where it is unknown.
func (v Version) Minor() int { return v.minor }

// AtLeast reports whether this is Flux 2.minor or later.
func (v Version) AtLeast(minor int) bool { return v.number() >= minor }

func (v Version) number() int {
	if !v.known {
		return newest
	}
	return v.minor
}

func (v Version) String() string { return fmt.Sprintf("2.%d", v.number()) }

// HasPatch reports whether it was written with its third number.
func (v Version) HasPatch() bool { return v.hasPatch }

// Release names it in full, as flux bootstrap takes it.
func (v Version) Release() string { return fmt.Sprintf("v%s.%d", v, v.patch) }

// HasOrphan reports whether Kustomizations have a deletionPolicy.
func (v Version) HasOrphan() bool { return v.AtLeast(OrphanSince) }

// Supported reports whether it serves every API version that agent2flux writes.
func (v Version) Supported() bool { return v.AtLeast(3) }

// Removed returns the version to use, if this Flux no longer serves apiVersion.
func (v Version) Removed(apiVersion, kind string) (successor string, since int, removed bool) {
	notification := "v1beta3"
	if kind == "Receiver" {
		notification = "v1"
	}
	for _, row := range []struct {
		group, version string
		since          int
		successor      string
	}{
		{SourceGroup, "v1beta1", 7, "v1"}, {SourceGroup, "v1beta2", 8, "v1"},
		{KustomizeGroup, "v1beta1", 7, "v1"}, {KustomizeGroup, "v1beta2", 8, "v1"},
		{HelmGroup, "v2beta1", 7, "v2"}, {HelmGroup, "v2beta2", 8, "v2"},
		{ImageGroup, "v1beta1", 7, "v1"}, {ImageGroup, "v1beta2", 9, "v1"},
		{NotificationGroup, "v1beta1", 7, notification}, {NotificationGroup, "v1beta2", 9, notification},
	} {
		if apiVersion == row.group+"/"+row.version && v.AtLeast(row.since) {
			return row.group + "/" + row.successor, row.since, true
		}
	}
	return "", 0, false
}
