import { describe, expect, it } from 'vitest';
import { at, diffOf } from '../../gates/support.ts';
import { checkUses, parseFixture } from '../../support/fixture.ts';

const SHOP = `
    //- Order.cs
    using System.Collections.Generic;
    namespace Shop.Models;
    public class Line { public string «=line»Name { get; set; } }
    public class Order { public string «=order»Name { get; set; } public List<Line> Lines { get; } public Line «=first»First(int n) => null; }
    //- Pages/Admin/Index.cshtml.cs
    namespace Shop.Pages.Admin;
    public class «=page»IndexModel { public Shop.Models.Order Order { get; } }
    //- Pages/_ViewImports.cshtml
    @using Shop.Models
    @namespace Shop.Pages
    //- Pages/Admin/Index.cshtml
    @model «page»IndexModel
    @inject Line Best
    <p>@Model.Order.«order»Name @Best.«line»Name</p>
    @* @Model.Order.Name *@
    <input asp-for="Order.«order»Name"> @Html.DisplayFor(m => m.Order.«order»Name)
    @foreach (var item in Model.Order.Lines) { <b>@item.«line»Name</b> }
    @{ var first = Model.Order.«first»First(1); var item = Other(); }
    @first.«line»Name @item.Name
    //- Pages/List.cshtml
    @model IEnumerable<Shop.Models.Order>
    @foreach (var item in Model) { <b>@item?.«order»Name</b> }
    `;

describe('a Razor view', () => {
  it('binds its model and services, and the variables made from them', () =>
    checkUses(SHOP, (path) => path.endsWith('.cshtml')));

  it('breaks where a property is renamed, and is possible where the type is not known', async () => {
    const { broken, possible } = await diffOf(parseFixture(SHOP).files, { 'Order.cs': ['Name', 'Title'] });
    expect(broken.map(at)).toEqual(['3:28', '6:53', '8:8'].map((each) => `Pages/Admin/Index.cshtml:${each}`));
    expect(possible.map(at)).toContain('Pages/Admin/Index.cshtml:8:19');
  });
});
