// The fields that ORMs name in keywords and strings.
import { describe, expect, it } from 'vitest';
import { at, diffOf } from '../../gates/support.ts';
import { check, parseFixture } from '../../support/fixture.ts';

describe('Django', () => {
  it('binds each segment of a look-up, in keywords, strings and expressions', () =>
    check(`
      //- depot/models.py
      from django.db import models
      class «=Parcel»Parcel(models.Model):
          «=weight»weight = models.IntegerField()
          «=year»year = models.IntegerField()
          sent = models.DateField()
      class Label(models.Model):
          «=parcel»parcel = models.ForeignKey("depot.«Parcel»Parcel", models.CASCADE)
          «=text»text = models.TextField()
      //- depot/reports.py
      from django.db.models import Case, Count, F, OuterRef, Q, Value, When
      from django.shortcuts import get_object_or_404
      from depot.models import Label, «Parcel»Parcel
      def report(one: «Parcel»Parcel):
          parcels = «Parcel»Parcel.objects.all()
          parcels.filter(«weight»weight__gt=1, sent__year=1).update(«weight»weight=F("«weight»weight") + 1)
          Label.objects.filter(Q(«parcel»parcel__«weight»weight=1) | ~Q(«text»text="weight"))
          parcels.values("«weight»weight").annotate(n=Count("label__«text»text")).order_by("-«weight»weight", "n")
          parcels.annotate(n=Case(When(«weight»weight=1, then=Value("weight"))), m=OuterRef("weight"))
          parcels.dates("sent", "year").filter(«year»year=1)
          parcels.get_or_create(«year»year=1, defaults={"«weight»weight": 1})
          get_object_or_404(Label, «parcel»parcel__«year»year=1).«parcel»parcel.«weight»weight
          one.save(update_fields=["«weight»weight"])
          one.label_set.filter(«text»text="").first().«text»text
    `));

  it('takes no namesake of its functions for them', () =>
    check(`
      //- shop.py
      from django.db import models
      from search import Q
      class Parcel(models.Model):
          «=weight»weight = models.IntegerField()
      def F(name): ...
      Parcel.objects.filter(Q(weight=1), «weight»weight=F("weight"))
      {}.update(weight=1)
    `));

  it("follows a model's own managers and named relations", () =>
    check(`
      //- shop.py
      from django.contrib.auth.models import User
      from django.db import models
      class Rows(models.QuerySet):
          def «=late»late(self): ...
      class Parcel(models.Model):
          «=weight»weight = models.IntegerField()
          owner = models.OneToOneField(User, related_name="load")
          within = models.ForeignKey(to="self", related_name="parts")
          objects = Rows.as_manager()
      def report(user: User):
          Parcel.objects.filter(parts__«weight»weight=1).«late»late()
          user.load.parts.«late»late()
          user.load.within.«weight»weight
    `));

  it('binds the lists of Meta, admin classes, forms, serializers and views', () =>
    check(`
      //- shop.py
      from django import forms
      from django.contrib import admin
      from django.db import models
      from rest_framework import serializers, viewsets
      class Parcel(models.Model):
          «=weight»weight = models.IntegerField()
          def «=label»label(self): ...
          class Meta:
              ordering = ["-«weight»weight"]
              constraints = [models.UniqueConstraint(fields=["«weight»weight"], name="weight", condition=models.Q(«weight»weight=1))]
      @admin.register(Parcel)
      class First(admin.ModelAdmin):
          list_display = ("«weight»weight", "«label»label", "«badge»badge")
          fieldsets = [("weight", {"fields": [("«weight»weight",)], "classes": ["weight"]})]
          def «=badge»badge(self, parcel): ...
      class Second(admin.ModelAdmin):
          search_fields = ["^«weight»weight"]
      admin.site.«?»register(Parcel, Second)
      class Form(forms.ModelForm):
          class Meta:
              model = Parcel
              fields = ["«weight»weight"]
      class Out(serializers.ModelSerializer):
          mass = serializers.IntegerField(source="«weight»weight")
          class Meta:
              model = Parcel
      class Views(viewsets.ModelViewSet):
          queryset = Parcel.objects.all()
          ordering_fields = ["«weight»weight"]
      class Plain:
          model = Parcel
          fields = ["weight"]
    `));

  const { files } = parseFixture(`
    //- models.py
    from django.db import models
    class Parcels(models.Manager):
        def late(self): ...
        def raw(self): ...
    class Parcel(models.Model):
        objects = Parcels()
        due = models.DateField()
        def postpone(self, day):
            self.due = day
        def save(self): ...
    //- use.py
    from models import Parcel
    parcel = Parcel.objects.order_by("due").get(due__gt=1)
    parcel.postpone(1)
    parcel.save()
    parcel.get_due_display()
    Parcel.objects.late(), Parcel.objects.raw()
  `);

  it.each([
    [['def postpone', 'def delay'], ['use.py:3:8']],
    [['def save', 'def store'], []],
    [['def late', 'def overdue'], ['use.py:6:16']],
    [['def raw', 'def plain'], []],
    [
      [/due =/g, 'last ='],
      ['use.py:2:35', 'use.py:2:45', 'use.py:5:8'],
    ],
    [
      ['due = models', 'last = models'],
      ['use.py:2:45', 'use.py:5:8'],
    ],
  ])('after %s, breaks %j', async (change, places) => {
    expect((await diffOf(files, { 'models.py': change })).broken.map(at)).toEqual(places);
  });
});

describe('SQLAlchemy', () => {
  it('binds keywords, relations and foreign keys, and gives back the rows', () =>
    check(`
      //- shop.py
      import sqlalchemy as sa
      from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column, relationship
      class User(DeclarativeBase):
          __tablename__ = "users"
          «=id»id: Mapped[int] = mapped_column()
          «=name»name: Mapped[str] = mapped_column()
          «=posts»posts: Mapped[list["«Post»Post"]] = relationship(back_populates="«author»author")
      class «=Post»Post(DeclarativeBase):
          user_id = sa.Column(sa.ForeignKey("users.«id»id"))
          «=author»author = relationship("User", back_populates="«posts»posts")
      def find(session: Session):
          session.scalars(sa.select(User).filter_by(«name»name="")).first().«name»name
          session.execute(sa.update(User).values(«name»name="")).scalar_one().«id»id
          joined = session.query(User).join(«Post»Post)
          joined.filter_by(id=1)
    `));

  it('knows the queries of its Flask extension', () =>
    check(`
      //- shop.py
      from flask_sqlalchemy import SQLAlchemy
      db = SQLAlchemy()
      class User(db.Model):
          «=name»name = db.Column(db.String)
      User.query.filter_by(«name»name="").first_or_404().«name»name
      db.session.get(User, 1).«name»name
    `));
});
